#pragma once

#include "lambent/root_folder.h"

namespace lambent {

// With links followed. The file need not exist.
bool is_inside(const std::filesystem::path& folder, const std::filesystem::path& file);
bool has_root_folder();
// True of every file while no root folder is set.
bool is_in_root_folder(const std::filesystem::path& file);

}  // namespace lambent
