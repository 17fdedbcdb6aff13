// The extent of the visible meshes, more tightly than their boxes give it. It is as of the scene's last update.
#pragma once

#include "lambent/scene.h"

namespace lambent {

// Their posed vertices, from a point. Where those are too many, the corners of boxes stand in for them.
std::vector<Vec3> outline_of(const Scene& scene, const DVec3& origin);

}  // namespace lambent
