#include "assets/shader/preprocess.h"

#include <algorithm>
#include <utility>

#include "assets/shader/expressions.h"
#include "core/files.h"
#include "core/text.h"

namespace lambent {
namespace {

// The #ifs that are open in a file.
class Conditions {
public:
    bool are_met() const { return open_.empty() || open_.back().state == State::taken; }
    const Token* unclosed() const { return open_.empty() ? nullptr : open_.back().start; }

    // Returns whether the line was one of theirs.
    bool follow(const std::string& directive, std::span<const Token> line, const Definitions& macros) {
        const bool opens = directive == "if" || directive == "ifdef" || directive == "ifndef";
        if (!opens && directive != "elif" && directive != "else" && directive != "endif") return false;
        if (opens) open_.push_back({line.data(), are_met() ? State::waiting : State::over});
        if (open_.empty()) fail("#{} has no #if", directive);
        State& state = open_.back().state;
        ExpressionReader rest(line.subspan(2), macros);
        if (directive == "endif") {
            open_.pop_back();
        } else if (state != State::waiting) {
            state = State::over;
        } else if (directive == "else" ||
                   (directive.ends_with("def") ? is_defined(rest.next().text, macros) == (directive == "ifdef")
                                               : rest.condition())) {
            state = State::taken;
        }
        return true;
    }

private:
    enum class State { waiting, taken, over };
    struct Open {
        const Token* start;
        State state;
    };

    std::vector<Open> open_;
};

class Includer {
public:
    Includer(const std::filesystem::path& project, Files& files) : project_(project), files_(files) {}

    std::vector<Token> tokens;

    void add(std::string_view contents, std::size_t file) {
        open_.push_back(files_[file]);
        read_.push_back(std::filesystem::weakly_canonical(files_[file]));
        const std::vector<Token> own = split_into_tokens(
            within(files_[file].string(), [&] { return without_byte_order_mark(contents); }), file, files_);
        Conditions conditions;
        for (auto first = own.begin(); first != own.end();) {
            const auto end = std::find_if(first + 1, own.end(), [](const Token& token) { return token.starts_line; });
            const std::span line(std::exchange(first, end), end);
            const std::string directive = line[0].in_directive && line.size() > 1 ? line[1].text : "";
            const auto follow = [&] { return conditions.follow(directive, line, macros_); };
            if ((!directive.empty() && within(name_of(line[0].source, files_), follow)) || !conditions.are_met())
                continue;
            if (directive == "define" && line.size() > 2) macros_[line[2].text].assign_range(line.subspan(3));
            if (directive == "undef" && line.size() > 2) macros_.erase(line[2].text);
            if (directive == "include") {
                include(line);
            } else if (directive != "version" && directive != "pragma" && directive != "line") {
                tokens.append_range(line);
            }
        }
        if (const Token* start = conditions.unclosed())
            fail("{}: this #if has no #endif", name_of(start->source, files_));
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
    Definitions macros_;
};

}  // namespace

std::string read_source(const std::filesystem::path& file) {
    return is_regular_file(file) && is_empty(file) ? "" : std::string(as_text(read_file(file)));
}

std::vector<Token> read_tokens(std::string_view contents, const std::filesystem::path& project, Files& files) {
    Includer includer(project, files);
    includer.add(contents, 0);
    return std::move(includer.tokens);
}

}  // namespace lambent
