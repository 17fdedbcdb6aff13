// The scene file, as text. docs/scenes.md describes it. Other files are named relative to the folder.
#pragma once

#include "scene/tables.h"

namespace lambent {

// Into a scene that has no entities.
void read_scene(Scene& scene, std::string_view contents, const std::filesystem::path& folder);
void read_scene(Scene& scene, std::string_view contents, References& references);
// As of the scene's last update. The folder's path is absolute.
std::string text_of(const Scene& scene, const std::filesystem::path& folder);

// A ball of the material, or under it if it is a sky.
Scene preview_of(const Material& material);

}  // namespace lambent
