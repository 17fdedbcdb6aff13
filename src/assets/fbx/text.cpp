// In a text file a record is `Name: value, value { children }`, and a semicolon starts a comment.
#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "assets/fbx/syntax.h"

namespace lambent::fbx {
namespace {

struct CharacterSet {
    constexpr explicit CharacterSet(std::string_view characters) {
        for (const char character : characters) holds[static_cast<std::uint8_t>(character)] = true;
    }
    bool operator()(char character) const { return holds[static_cast<std::uint8_t>(character)]; }

    std::array<bool, 256> holds{};
};

constexpr CharacterSet is_punctuation("\";:{}");
constexpr CharacterSet is_separator(" \t\r\n,");
constexpr CharacterSet ends_word(" \t\r\n,\";:{}");

// "1.#INF" and "-1.#IND" are how Microsoft's printf writes what is not finite.
std::optional<double> number_of(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0.0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc::invalid_argument) {
        return word.size() == 1 && std::isalpha(static_cast<std::uint8_t>(word[0])) ? std::optional<double>(word[0])
                                                                                    : std::nullopt;
    }
    if (end == word.data() + word.size()) return number;
    return *end == '#' ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

// A string keeps its opening quote. Empty at the end.
std::string_view take_word(std::string_view& data) {
    for (;;) {
        data.remove_prefix(std::ranges::find_if_not(data, is_separator) - data.begin());
        if (!data.starts_with(';')) break;
        data.remove_prefix(std::min(data.find_first_of("\r\n"), data.size()));
    }
    const bool is_quoted = data.starts_with('"');
    const std::string_view word =
        data.substr(0, is_quoted ? data.find('"', 1) : std::ranges::find_if(data, ends_word) - data.begin());
    data.remove_prefix(std::min(word.size() + is_quoted, data.size()));
    return word;
}

// It stops only at punctuation, so long arrays go by quickly. A record's data runs to a brace or to the next name.
class Parser {
public:
    explicit Parser(std::string_view contents) : contents_(contents) {}

    void read_children(Record& parent, int depth) {
        check_depth(depth);
        Record* open = nullptr;  // the record whose data is being passed
        for (std::size_t data_start = at_;;) {
            const char mark = next_mark();
            const std::size_t stop = mark == ':' ? start_of_name() : at_;
            if (open) open->data = contents_.substr(data_start, stop - data_start);
            if (mark == '\0') {
                if (depth > 0) fail("the FBX file is truncated: it ends inside \"{}\"", parent.name);
                return;
            }
            const std::string_view name = contents_.substr(stop, at_ - stop);
            data_start = ++at_;
            if (mark == ':' && !name.empty()) {
                open = &parent.children.emplace_back(name);
            } else if (mark == '{' && open) {
                read_children(*std::exchange(open, nullptr), depth + 1);
            } else if (mark == '}' && depth > 0) {
                return;
            } else {
                fail("line {}: a '{}' is out of place", 1 + std::ranges::count(contents_.substr(0, at_), '\n'), mark);
            }
        }
    }

private:
    // Moves to the next colon or brace outside strings and comments. Zero at the end.
    char next_mark() {
        for (;; ++at_) {
            at_ = std::find_if(contents_.begin() + at_, contents_.end(), is_punctuation) - contents_.begin();
            if (at_ == contents_.size()) return '\0';
            const char mark = contents_[at_];
            if (mark == '"') {
                at_ = contents_.find('"', at_ + 1);
                if (at_ == std::string_view::npos) fail("the FBX file is truncated: it ends inside a string");
            } else if (mark == ';') {
                at_ = std::min(contents_.find_first_of("\r\n", at_), contents_.size() - 1);
            } else {
                return mark;
            }
        }
    }

    std::size_t start_of_name() const {
        std::size_t start = at_;
        while (start > 0 && !ends_word(contents_[start - 1])) --start;
        return start;
    }

    std::string_view contents_;
    std::size_t at_ = 0;
};

bool starts_with_a_record(std::string_view contents) {
    const std::string_view word = take_word(contents);
    return !word.empty() && std::isalpha(static_cast<std::uint8_t>(word[0])) && contents.starts_with(':');
}

}  // namespace

Tree parse_text(std::string_view contents) {
    if (!contents.starts_with("; FBX") && !starts_with_a_record(contents)) fail("it is not an FBX file");
    Tree tree;
    Parser(contents).read_children(tree.root, 0);
    tree.version = narrow<int>(tree.root["FBXHeaderExtension"]["FBXVersion"].number_or(0));
    return tree;
}

std::optional<Value> take_text_value(std::string_view& data) {
    const std::string_view word = take_word(data);
    if (word.empty()) return std::nullopt;
    if (word.starts_with('"')) return Value{.text = word.substr(1), .is_string = true};
    const std::optional<double> number = number_of(word);
    return Value{.number = number.value_or(0.0), .text = word, .is_string = !number};
}

// From version 7000 an array is `*count { a: numbers }`.
template <class Number>
std::vector<Number> text_numbers(const Record& record) {
    const std::string_view first = record.string();
    std::optional<std::size_t> claimed;
    if (first.starts_with('*')) std::from_chars(first.data() + 1, first.data() + first.size(), claimed.emplace());
    std::string_view data = claimed ? record["a"].data : record.data;

    std::vector<Number> numbers;
    numbers.reserve(std::min(claimed.value_or(0), data.size()));
    for (std::string_view word = take_word(data); !word.empty(); word = take_word(data)) {
        const std::optional<double> number = number_of(word);
        if (!number) fail("\"{}\" is not a number", word.substr(0, 40));
        numbers.push_back(narrow<Number>(*number));
    }
    if (claimed > numbers.size())
        fail("the array claims {} numbers, and holds {}", claimed.value_or(0), numbers.size());
    return numbers;
}

template std::vector<float> text_numbers(const Record&);
template std::vector<double> text_numbers(const Record&);
template std::vector<std::int32_t> text_numbers(const Record&);

}  // namespace lambent::fbx
