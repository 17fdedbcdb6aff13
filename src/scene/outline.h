// The extent of the visible meshes, more tightly than their boxes give it. It is as of the scene's last update.
#pragma once

#include "lambent/scene.h"

namespace lambent {

// The scene's bounds without its strays: specks that lie far from all the rest, as scans and exports often have.
Bounds bounds_without_strays(const Scene& scene);

// The posed vertices within those bounds, from their middle. Where those are too many, the corners of boxes stand in
// for them.
std::vector<Vec3> outline_of(const Scene& scene, const Bounds& within);

}  // namespace lambent
