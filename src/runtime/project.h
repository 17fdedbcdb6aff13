#pragma once

#include <filesystem>

namespace lambent {

// Finds a file that is named from the project's folder, as find_file does. Throws if it lies outside that folder,
// or a link leads out of it.
std::filesystem::path file_in_project(const std::filesystem::path& project, const std::filesystem::path& name);

}  // namespace lambent
