// The files of a folder, as the editor lists and names them.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "assets/file_kinds.h"

namespace lambent::editor {

namespace fs = std::filesystem;

// Whether the shader editor opens it.
bool is_code(const fs::path& file);
// Without the extension, or a scene's two.
std::string stem_of(const fs::path& file);
// The one spelling by which a file is known.
fs::path full_path(const fs::path& file);
// A file that is missing has one too, the earliest.
fs::file_time_type time_of(const fs::path& file);

struct FolderEntry {
    fs::path file;
    bool is_folder = false;
    fs::file_time_type time;

    bool operator==(const FolderEntry&) const = default;
};

// Folders first, then the files that are of some kind, by name. Hidden ones are left out.
std::vector<FolderEntry> list_folder(const fs::path& folder);
// In it and below it, nearest first, but not in exported games. It gives up after some thousands of entries, as it
// would have to in a home folder.
std::vector<fs::path> find_files(const fs::path& folder, std::span<const FileKind> kinds);

}  // namespace lambent::editor
