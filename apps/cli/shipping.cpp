#include "shipping.h"

#include <algorithm>
#include <set>

#include "assets/file_kinds.h"
#include "commands.h"
#include "core/files.h"
#include "core/json.h"
#include "core/root_folder.h"
#include "core/text.h"

namespace lambent::cli {
namespace {

namespace fs = std::filesystem;

// Links are not followed.
void list_entries(const fs::path& folder, std::vector<fs::path>& out) {
    for (const fs::directory_entry& entry : std::set(fs::directory_iterator(folder), {})) {
        const bool is_export = !entry.is_symlink() && exists(entry.path() / "bin/lambent-player");
        const bool is_hidden = entry.path().filename().native().starts_with('.');
        if (entry.is_symlink() || !entry.is_directory() || is_export || is_hidden) {
            out.push_back(entry);
        } else {
            list_entries(entry, out);
        }
    }
}

// A level need only end in .json, but so do settings and keys.
bool is_level(const fs::path& file) {
    bool has_entities = false;
    if (extension_of(file) == ".json")
        attempt([&] { has_entities = !!Json::parse(as_text(read_file(file)))["entities"]; });
    return has_entities || kind_of(file) == FileKind::scene;
}

// What the project's files are seen to use, whatever its kind: a buffer, a material library, an archive, an include.
class Uses {
public:
    Uses(const fs::path& project, std::span<const fs::path> entries) {
        const Observer observer{.on_warning = [](std::string_view) {},
                                .on_read = [&](const fs::path& file, ByteSpan) { read_.insert(canonical(file)); }};
        for (const fs::path& file : entries) {
            if (!is_regular_file(symlink_status(file)) || file.filename().native().starts_with('.')) continue;
            const FileKind kind = kind_of(file);
            if (kind == FileKind::script) attempt([&] { scripts_ += lowercase(as_text(read_file(file))); });
            const bool is_material = kind == FileKind::material || kind == FileKind::shader;
            if (!is_material && !is_level(file) && (kind != FileKind::model || is_archive(file))) continue;
            const Observing observing(&observer);
            attempt([&] { is_material ? void(load_material(file, project)) : void(load_scene(file)); });
        }
    }

    bool can_load(const fs::path& file) const {
        if (read_.contains(canonical(file))) return true;
        if (file.filename().native().starts_with('.')) return false;
        // An archive may be a model, but is more often a backup.
        if (is_archive(file)) return scripts_.contains(lowercase(file.filename().string()));
        return kind_of(file) != FileKind::other;
    }

private:
    static bool is_archive(const fs::path& file) { return extension_of(file) == ".zip"; }

    std::set<fs::path> read_;
    std::string scripts_;
};

}  // namespace

Shipment plan_shipment(const fs::path& project) {
    const fs::path root = canonical(project);
    std::vector<fs::path> entries;
    list_entries(root, entries);
    const Uses uses(root, entries);

    Shipment shipment;
    std::vector<fs::path> links;
    for (const fs::path& entry : entries) {
        const fs::path name = entry.lexically_relative(root);
        if (is_symlink(entry)) {
            links.push_back(entry);
        } else if (is_regular_file(entry) && uses.can_load(entry)) {
            shipment.files.push_back(name);
        } else if (!name.filename().native().starts_with('.')) {
            shipment.left.emplace_back(name, is_directory(entry) ? "it is an exported game" : "a game cannot load it");
        }
    }
    for (const fs::path& link : links) {
        std::error_code broken;
        const fs::path target = canonical(link, broken).lexically_relative(root);
        const auto lies_in_target = [&](const fs::path& file) { return is_inside(root / target, root / file); };
        if (broken || !is_inside(root, link)) {
            shipment.left.emplace_back(link.lexically_relative(root), "it is a link that leads out of the project");
        } else if (std::ranges::any_of(shipment.files, lies_in_target)) {
            shipment.links.emplace_back(link.lexically_relative(root), target);
        } else {
            shipment.left.emplace_back(link.lexically_relative(root), "it is a link to what is left out");
        }
    }
    return shipment;
}

}  // namespace lambent::cli
