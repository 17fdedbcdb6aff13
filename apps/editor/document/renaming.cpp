#include "document/renaming.h"

#include <algorithm>
#include <functional>

#include "core/files.h"
#include "core/json.h"
#include "core/text.h"

namespace lambent::editor {
namespace {

using Rewrite = std::function<std::optional<std::string>(const std::string& name)>;

std::string module_of(fs::path file) {
    std::string name = file.replace_extension().generic_string();
    std::ranges::replace(name, '/', '.');
    return name;
}

// With its quotes and its escapes; empty if none starts there and ends on the same line.
std::string_view literal_at(std::string_view rest) {
    if (rest[0] != '"' && rest[0] != '\'') return {};
    for (std::size_t end = 1; end < rest.size() && rest[end] != '\n'; end += rest[end] == '\\' ? 2 : 1) {
        if (rest[end] == rest[0]) return rest.substr(0, end + 1);
    }
    return {};
}

std::string value_of(std::string_view literal) try {
    return literal[0] == '"' ? Json::parse(literal).string() : std::string(literal.substr(1, literal.size() - 2));
} catch (const Error&) {
    return {};
}

// Offers each text in quotes. A script's `require "lib.paths"` is offered as "lib/paths.lua".
std::string with_names_changed(std::string_view contents, const Rewrite& rewrite) {
    std::string out;
    while (!contents.empty()) {
        const std::string_view literal = literal_at(contents);
        std::optional<std::string> next;
        if (!literal.empty()) {
            std::string name = value_of(literal);
            const std::string_view before = std::string_view(out).substr(0, out.find_last_not_of(" (") + 1);
            const bool is_module = before.ends_with("require") && !name.ends_with(".lua");
            if (is_module && !name.contains('/')) std::ranges::replace(name, '.', '/');
            next = rewrite(is_module ? name + ".lua" : name);
            if (next && is_module) next = module_of(*next);
        }
        out += next ? Json(*next).dump() : std::string(1, contents[0]);
        contents.remove_prefix(next ? literal.size() : 1);
    }
    return out;
}

// A script names files from the project's folder, and all else from its own.
fs::path base_of(const fs::path& project, const fs::path& file) {
    return kind_of(file) == FileKind::script ? project : file.parent_path();
}

bool is_within(const fs::path& file, const fs::path& top) {
    return std::ranges::mismatch(file, top).in2 == top.end();
}

bool is_file(const fs::path& file) {
    std::error_code missing;
    return file.has_extension() && is_regular_file(file, missing);
}

}  // namespace

fs::path Renaming::moved(const fs::path& file) const {
    return is_within(file, from) ? full_path(to / file.lexically_relative(from)) : file;
}

std::string Renaming::rewritten(const fs::path& file, std::string_view contents) const {
    const fs::path old_base = base_of(project, file);
    const fs::path new_base = base_of(project, moved(file));
    return with_names_changed(contents, [&](const std::string& name) -> std::optional<std::string> {
        const fs::path named = moved((old_base / name).lexically_normal());
        if (named == (new_base / name).lexically_normal() || !is_file(named)) return std::nullopt;
        return named.lexically_relative(new_base).generic_string();
    });
}

std::vector<fs::path> texts_in(const fs::path& project) {
    using enum FileKind;
    return find_files(project, std::array{scene, material, shader, include, script});
}

std::vector<fs::path> users_of(const fs::path& project, const fs::path& file) {
    std::vector<fs::path> users = texts_in(project);
    std::erase_if(users, [&](const fs::path& user) {
        if (is_within(user, file) || is_empty(user)) return true;
        bool uses_it = false;
        with_names_changed(as_text(read_file(user)), [&](const std::string& name) {
            const fs::path named = (base_of(project, user) / name).lexically_normal();
            uses_it |= is_within(named, file) && is_file(named);
            return std::nullopt;
        });
        return !uses_it;
    });
    return users;
}

fs::path unused_name(const fs::path& file) {
    const std::string stem = is_directory(file) ? file.filename().string() : stem_of(file);
    fs::path name = file;
    for (int number = 2; exists(name); ++number)
        name.replace_filename(text("{} {}{}", stem, number, file.filename().string().substr(stem.size())));
    return name;
}

}  // namespace lambent::editor
