#include "assets/shader/tokens.h"

#include <algorithm>
#include <cctype>
#include <span>
#include <utility>

#include "core/files.h"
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

std::vector<Token> split(std::string_view rest, std::size_t file, const Files& files) {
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

class Includer {
public:
    Includer(const std::filesystem::path& project, Files& files) : project_(project), files_(files) {}

    std::vector<Token> tokens;

    void add(std::string_view contents, std::size_t file) {
        open_.push_back(files_[file]);
        read_.push_back(std::filesystem::weakly_canonical(files_[file]));
        const std::vector<Token> own =
            split(within(files_[file].string(), [&] { return without_byte_order_mark(contents); }), file, files_);
        for (auto first = own.begin(); first != own.end();) {
            const auto end = std::find_if(first + 1, own.end(), [](const Token& token) { return token.starts_line; });
            const std::span line(std::exchange(first, end), end);
            const std::string directive = line[0].in_directive && line.size() > 1 ? line[1].text : "";
            if (directive == "include") {
                include(line);
            } else if (directive != "version" && directive != "pragma" && directive != "line") {
                tokens.append_range(line);
            }
        }
        open_.pop_back();
    }

private:
    void include(std::span<const Token> line) {
        const std::string place = name_of(line[0].source, files_);
        std::string name;
        for (const Token& token : line.subspan(2))
            name += (token.follows_space && !name.empty() ? " " : "") + token.text;
        if (name.size() < 3 || (name.front() != '"' && name.front() != '<') ||
            (name.back() != '"' && name.back() != '>'))
            fail("{}: #include takes a file's name in quotes", place);
        name = name.substr(1, name.size() - 2);

        for (const std::filesystem::path& folder : {open_.back().parent_path(), project_}) {
            const std::optional<std::filesystem::path> found = find_file(folder, name);
            files_.push_back(found.value_or(folder / name).lexically_normal());
            if (!found) continue;
            const auto again = std::ranges::find_if(open_, [&](const auto& open) { return equivalent(open, *found); });
            if (again != open_.end()) {
                std::string chain;
                for (const auto& link : std::span(again, open_.end())) chain += link.filename().string() + " -> ";
                fail("{}: include cycle: {}{}", place, chain, found->filename().string());
            }
            if (std::ranges::contains(read_, std::filesystem::weakly_canonical(*found))) return;
            return add(within(text("{}: {}", place, name), [&] { return read_source(*found); }), files_.size() - 1);
        }
        fail("{}: \"{}\" is neither beside this file nor in the project's folder", place, name);
    }

    const std::filesystem::path& project_;
    Files& files_;
    Files open_;
    Files read_;
};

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

std::string read_source(const std::filesystem::path& file) {
    return is_regular_file(file) && is_empty(file) ? "" : std::string(as_text(read_file(file)));
}

std::vector<Token> read_tokens(std::string_view contents, const std::filesystem::path& project, Files& files) {
    Includer includer(project, files);
    includer.add(contents, 0);
    return std::move(includer.tokens);
}

}  // namespace lambent
