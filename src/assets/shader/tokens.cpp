#include "assets/shader/tokens.h"

#include <algorithm>
#include <cctype>

#include "core/text.h"

namespace lambent {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_letter(char letter) {
    return std::isalpha(static_cast<unsigned char>(letter)) || letter == '_';
}

bool starts_number(std::string_view rest) {
    return is_digit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1]));
}

// A word, a number, a quoted name or one symbol.
std::size_t length_of_token(std::string_view rest) {
    if (rest[0] == '"') return std::min(rest.find_first_of("\"\r\n", 1), rest.size() - 1) + 1;
    const bool is_number = starts_number(rest);
    if (!is_number && !is_letter(rest[0])) return 1;
    std::size_t end = 1;
    const auto goes_on = [&](char next) {
        const bool is_sign = (next == '-' || next == '+') && (rest[end - 1] == 'e' || rest[end - 1] == 'E');
        return is_letter(next) || is_digit(next) || (is_number && (next == '.' || is_sign));
    };
    while (end < rest.size() && goes_on(rest[end])) ++end;
    return end;
}

std::size_t length_of_line_end(std::string_view rest) {
    return rest.starts_with("\r\n") ? 2 : rest.starts_with('\n') || rest.starts_with('\r');
}

}  // namespace

bool Token::is_word() const {
    return !text.empty() && is_letter(text[0]);
}

bool Token::is_number() const {
    return !text.empty() && starts_number(text);
}

std::string name_of(const SourceLine& source, const Files& files) {
    return text("{}:{}", files[source.file].string(), source.line);
}

std::vector<Token> split_into_tokens(std::string_view rest, std::size_t file, const Files& files) {
    constexpr std::string_view no_break_space = "\xc2\xa0";  // code that is pasted from a web page has them
    std::vector<Token> tokens;
    Token next{.source = {file}, .starts_line = true};
    for (std::size_t length = 1; !rest.empty(); rest.remove_prefix(length)) {
        if (length = length_of_line_end(rest); length > 0) {
            next = {.source = {file, next.source.line + 1}, .starts_line = true};
        } else if (rest[0] == '\\' && length_of_line_end(rest.substr(1)) > 0) {
            length = 1 + length_of_line_end(rest.substr(1));
            ++next.source.line;
        } else if (rest.starts_with("//")) {
            length = std::min(rest.find_first_of("\r\n"), rest.size());
            if (!next.starts_line) tokens.back().comment = rest.substr(2, length - 2);
        } else if (rest.starts_with("/*")) {
            if (rest.find("*/", 2) == std::string_view::npos)
                fail("{}: this comment never ends", name_of(next.source, files));
            length = rest.find("*/", 2) + 2;
            for (std::size_t at = 0; at < length; ++at) next.source.line += length_of_line_end(rest.substr(at)) == 1;
            next.follows_space = true;
        } else if (std::isspace(static_cast<unsigned char>(rest[0])) || rest.starts_with(no_break_space)) {
            length = rest.starts_with(no_break_space) ? no_break_space.size() : 1;
            next.follows_space = true;
        } else {
            if (rest[0] < ' ' || rest[0] > '~')
                fail("{}: GLSL takes only plain ASCII outside comments", name_of(next.source, files));
            length = length_of_token(rest);
            next.text = rest.substr(0, length);
            next.in_directive |= next.starts_line && next == "#";
            tokens.push_back(next);
            next.starts_line = next.follows_space = false;
        }
    }
    return tokens;
}

}  // namespace lambent
