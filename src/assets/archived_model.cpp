// The model in a .zip or a .zae.
#include <algorithm>
#include <ranges>

#include "assets/formats.h"
#include "assets/model.h"
#include "assets/uri.h"
#include "assets/xml.h"
#include "core/archive.h"
#include "core/text.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

bool is_archive(const fs::path& file) {
    return model_format_of(file)->read == read_archive;
}

// A .zae names its document in a manifest.
std::optional<fs::path> named_by_manifest(const Archive& archive) {
    const std::optional<fs::path> manifest = archive.find("manifest.xml");
    if (!manifest || extension_of(archive.file()) != ".zae") return std::nullopt;
    const Bytes bytes = read_file(*manifest);
    pugi::xml_document xml;
    xml.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    const std::string_view uri =
        xml.find_node([](pugi::xml_node node) { return local_name(node.name()) == "dae_root"; }).child_value();
    const std::optional<fs::path> found = archive.find(decode_percents(uri.substr(0, uri.find('#'))));
    return found && extension_of(*found) == ".dae" ? found : std::nullopt;
}

std::string stem_of(const fs::path& file) {
    return lowercase(file.stem().string());
}

// A USD asset or a STEP assembly may be many files. The one that holds the others together has the name of its folder,
// or a name that all the others begin with, as in Teapot.usd and Teapot_Materials.usd.
std::optional<fs::path> top_of_assembly(const std::vector<fs::path>& models) {
    const auto is_top = [&](const fs::path& file) {
        const auto read = model_format_of(file)->read;
        const auto is_below = [&](const fs::path& other) {
            return model_format_of(other)->read == read &&
                   *other.lexically_relative(file.parent_path()).begin() != "..";
        };
        const auto extends_name = [&](const fs::path& other) { return stem_of(other).starts_with(stem_of(file)); };
        return (read == read_usd || read == read_cad) && std::ranges::all_of(models, is_below) &&
               (stem_of(file) == lowercase(file.parent_path().filename().string()) ||
                std::ranges::all_of(models, extends_name));
    };
    if (std::ranges::count_if(models, is_top) != 1) return std::nullopt;
    return *std::ranges::find_if(models, is_top);
}

fs::path choose_model(const Archive& archive) {
    if (auto named = named_by_manifest(archive)) return *named;
    std::vector<fs::path> models = archive.members();
    // macOS keeps a file's attributes under the same name with "._" before it.
    std::erase_if(
        models, [](const fs::path& file) { return !is_model_file(file) || file.filename().native().starts_with('.'); });
    // Model sites wrap the author's own archive in theirs. One level of that is enough.
    if (Archive::holding(archive.file()) || !std::ranges::all_of(models, is_archive)) std::erase_if(models, is_archive);
    if (models.empty()) fail("the archive holds no model in a format that Lambent reads");

    std::vector<fs::path> chosen = models;
    if (std::ranges::contains(models, stem_of(archive.file()), stem_of))
        std::erase_if(chosen, [&](const fs::path& file) { return stem_of(file) != stem_of(archive.file()); });
    std::ranges::stable_sort(chosen, {}, model_format_of);
    const auto is_another_format = [&](const fs::path& file) {
        return stem_of(file) == stem_of(chosen[0]) && model_format_of(file) != model_format_of(chosen[0]);
    };
    if (std::ranges::all_of(chosen | std::views::drop(1), is_another_format)) return chosen[0];
    if (auto top = top_of_assembly(models)) return *top;

    constexpr std::size_t most_names = 20;
    const auto name_of = [&](const fs::path& file) { return archive.name_of(file); };
    fail("the archive holds {} models, so unpack it and name one: {}{}", models.size(),
         join(models | std::views::take(most_names) | std::views::transform(name_of)),
         models.size() > most_names ? ", ..." : "");
}

}  // namespace

Model read_archive(const fs::path& file) {
    const std::shared_ptr<const Archive> archive = Archive::open(file, read_file(file));
    const fs::path model = choose_model(*archive);
    return within(archive->name_of(model), [&] { return model_format_of(model)->read(model); });
}

}  // namespace lambent
