// Prints its arguments, each in brackets, and how many letters it was sent. It fails if the first is "fail".
#include <cstdio>
#include <span>
#include <string_view>

int main(int count, char** words) {
    for (const char* word : std::span(words, count).subspan(1)) std::printf("[%s]", word);
    if (count > 1 && words[1] == std::string_view("fail")) return 3;
    int letters = 0;
    while (std::getchar() != EOF) ++letters;
    std::printf("%d", letters);
}
