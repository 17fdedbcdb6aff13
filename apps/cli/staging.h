// From the arguments to a scene and a view of it.
#pragma once

#include "arguments.h"

namespace lambent::cli {

// Loads the input and the sky side by side, and applies every option that changes the scene.
Scene stage_scene(const Arguments& arguments);

Viewpoint stage_viewpoint(Scene& scene, const Arguments& arguments);

// Names as they can be given to an option: quoted, or as an index where there is none.
std::string list_names(const std::vector<std::string>& names);
std::vector<std::string> clip_names(const ModelSummary& summary);
std::vector<std::string> camera_names(const Scene& scene);

}  // namespace lambent::cli
