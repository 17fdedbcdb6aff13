// Keeping the names of files in a project's texts up with a file or a folder that is renamed.
#pragma once

#include "document/file_kinds.h"

namespace lambent::editor {

struct Renaming {
    fs::path project;
    fs::path from;
    fs::path to;

    fs::path moved(const fs::path& file) const;
    // The text of a file that lay there. Call it once the disk has been changed.
    std::string rewritten(const fs::path& file, std::string_view contents) const;
};

// Its scenes, materials, shaders and scripts.
std::vector<fs::path> texts_in(const fs::path& project);
// Those of them that name the file, or one in the folder.
std::vector<fs::path> users_of(const fs::path& project, const fs::path& file);
// As "coin 2.scene.json", if there is a "coin.scene.json".
fs::path unused_name(const fs::path& file);

}  // namespace lambent::editor
