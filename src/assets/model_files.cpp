#include "assets/model_files.h"

#include <algorithm>
#include <array>

#include "core/archive.h"
#include "core/files.h"
#include "core/root_folder.h"
#include "core/stamp.h"
#include "core/text.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

// As exporters, Maya, SketchUp and Gazebo name them.
constexpr std::array texture_folders{"textures", "texture",  "tex",          "maps",
                                     "images",   "material", "sourceimages", "materials"};

// A link's own folder counts, and not its target's: download caches are folders of links.
fs::path folder_of(const fs::path& model) {
    std::error_code error;
    return weakly_canonical(absolute(model).parent_path(), error);
}

// Gazebo's models lie side by side, each with its meshes in a folder.
std::string without_gazebos_scheme(std::string reference) {
    constexpr std::string_view scheme = "model://";
    return reference.starts_with(scheme) ? reference.replace(0, scheme.size(), "../../") : reference;
}

// The way from the model's folder. It has no ".." but at its start, so no link can turn it aside.
fs::path way_to(const fs::path& folder, std::string reference) {
    std::ranges::replace(reference, '\\', '/');
    return (folder / without_gazebos_scheme(reference)).lexically_normal().lexically_relative(folder);
}

bool is_usual(const fs::path& way) {
    auto step = way.begin();
    if (*step != "..") return true;
    ++step;
    return step != way.end() && std::ranges::contains(texture_folders, lowercase(step->string()));
}

bool may_read(const fs::path& folder, const fs::path& way) {
    if (way.empty() || way.native().contains('\0')) return false;
    return has_root_folder() ? is_in_root_folder(folder / way) : is_usual(way);
}

// "a/b/c.png", "b/c.png" and "c.png".
std::vector<fs::path> tails_of(const fs::path& way) {
    constexpr std::size_t most_steps = 8;
    std::vector<fs::path> tails;
    for (auto step = way.end(); step != way.begin() && *--step != ".." && tails.size() < most_steps;)
        tails.insert(tails.begin(), tails.empty() ? *step : *step / tails.front());
    return tails;
}

// The way that was given, and then the guesses.
std::vector<fs::path> ways_to_try(const fs::path& model, const fs::path& given) {
    std::vector<fs::path> ways{given};
    const std::vector<fs::path> tails = tails_of(given);
    for (const fs::path& tail : tails) ways.append_range(std::array{tail, ".." / tail});
    if (!tails.empty()) {
        ways.push_back(fs::path(model.filename()).replace_extension(".fbm") / tails.back());
        for (const fs::path above : {"", ".."}) {
            for (const char* place : texture_folders) ways.push_back(above / place / tails.back());
            ways.push_back(above / "materials/textures" / tails.back());
        }
    }
    return ways;
}

// All of an archive came from the same author, so the name alone will do at last, wherever it is.
std::optional<fs::path> find_in_archive(const Archive& archive, const fs::path& model, const std::string& reference) {
    const fs::path folder = fs::path(archive.name_of(model)).parent_path();
    const fs::path given = way_to("/" / folder, reference);
    for (const fs::path& way : ways_to_try(model, given)) {
        if (auto found = archive.find((folder / way).generic_string())) return found;
    }
    const std::string name = lowercase(given.filename().string());
    for (const fs::path& member : archive.members()) {
        if (lowercase(member.filename().string()) == name) return member;
    }
    const std::shared_ptr<const Archive> outer = Archive::holding(archive.file());
    return outer ? find_in_archive(*outer, archive.file(), reference) : std::nullopt;
}

}  // namespace

std::optional<fs::path> find_model_file(const fs::path& model, std::string reference) {
    if (const auto archive = Archive::holding(model)) return find_in_archive(*archive, model, reference);
    const fs::path folder = folder_of(model);
    const std::vector<fs::path> ways = ways_to_try(model, way_to(folder, std::move(reference)));
    for (const fs::path& way : ways) {
        // Only the author's own words may lead anywhere in a root folder; a guess keeps to the usual places.
        if (!may_read(folder, way) || (&way != ways.data() && !is_usual(way))) continue;
        // Nor is a picture that Lambent has drawn, such as the model's own thumbnail, what its author meant.
        auto found = find_file(folder, way.string());
        if (found && (&way == ways.data() || read_stamp(*found).empty())) return found;
    }
    return std::nullopt;
}

fs::path identity_of_file(const fs::path& found) {
    return Archive::holding(found) ? found : canonical(found);
}

bool is_empty_file(const fs::path& found) {
    const std::shared_ptr<const Archive> archive = Archive::holding(found);
    return archive ? archive->size_of(found) == 0 : is_empty(found);
}

std::string why_missing(const fs::path& model, std::string reference) {
    if (without_gazebos_scheme(reference).contains("://") && !reference.starts_with("file:"))
        return "not found, since nothing is fetched from a network";
    if (Archive::holding(model)) return "not found in the archive";
    const fs::path folder = folder_of(model);
    if (may_read(folder, way_to(folder, std::move(reference)))) return "not found";
    return has_root_folder() ? "lies outside the root folder, which --root gives"
                             : "not found in the model's folder or the texture folders beside it; to read elsewhere, "
                               "give --root a folder that holds both the model and this file";
}

}  // namespace lambent
