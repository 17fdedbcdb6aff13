// Scenes that are laid over another.
#pragma once

#include "lambent/scene_2d.h"

namespace lambent {

// Refuses a file that is a layer of itself.
SharedScene load_layer(const std::filesystem::path& file);

enum class LayerChoice { all, visible };
// From the lowest, each followed by its own. A scene that comes up again is left out.
std::vector<Scene*> layers_of(const Scene& scene, LayerChoice choice = LayerChoice::all);

}  // namespace lambent
