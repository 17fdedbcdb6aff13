#include "document/file_kinds.h"

#include <algorithm>

#include "core/text.h"

namespace lambent::editor {

bool is_code(const fs::path& file) {
    return std::ranges::contains(std::array{FileKind::shader, FileKind::include, FileKind::script}, kind_of(file));
}

std::string stem_of(const fs::path& file) {
    return (kind_of(file) == FileKind::scene ? file.stem() : file).stem().string();
}

fs::path full_path(const fs::path& file) {
    const fs::path full = absolute(file).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

fs::file_time_type time_of(const fs::path& file) {
    std::error_code missing;
    return last_write_time(file, missing);
}

std::vector<FolderEntry> list_folder(const fs::path& folder) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const bool is_folder = entry.is_directory(error);
        if (entry.path().filename().native().starts_with('.') || (!is_folder && kind_of(entry) == FileKind::other))
            continue;
        entries.push_back({entry, is_folder, is_folder ? fs::file_time_type() : time_of(entry)});
    }
    std::ranges::sort(entries, {}, [](const FolderEntry& entry) {
        return std::pair(!entry.is_folder, lowercase(entry.file.native()));
    });
    return entries;
}

std::vector<fs::path> find_files(const fs::path& folder, std::span<const FileKind> kinds) {
    constexpr std::size_t most_entries = 5000;
    std::vector<FolderEntry> entries{{folder, true}};
    std::error_code error;
    for (std::size_t i = 0; i < entries.size() && entries.size() < most_entries; ++i) {
        const bool is_export = entries[i].is_folder && exists(entries[i].file / "bin/lambent-player", error);
        if (entries[i].is_folder && !is_export) entries.append_range(list_folder(entries[i].file));
    }
    std::vector<fs::path> files;
    for (const FolderEntry& entry : entries) {
        if (!entry.is_folder && std::ranges::contains(kinds, kind_of(entry.file))) files.push_back(entry.file);
    }
    return files;
}

}  // namespace lambent::editor
