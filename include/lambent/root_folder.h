#pragma once

#include <filesystem>

namespace lambent {

// For a service that renders uploads. From now on, a file that a model, a scene, a material, a shader or a script
// refers to is read only if it lies in this folder, with links followed. An empty path lifts that. It holds for the
// whole process, so call it while nothing loads.
void set_root_folder(const std::filesystem::path& folder);

}  // namespace lambent
