// What the tests that draw have in common.
#pragma once

#include "lambent/lambent.h"

namespace lambent::test {

// One for the whole process, on the best device and under the validation layer.
Renderer& renderer();

// A scene with no sky, no supersampling, no metering and a transparent background.
Scene dark_scene();
// The same, under a sky of one radiance.
Scene furnace_scene(float radiance);

Mesh mesh_of(Geometry geometry);

Viewpoint view_from(const DVec3& eye, const DVec3& target, const Camera& camera = {});
// Straight down on a square of the ground around the origin. In the picture +X runs right and +Z down.
Viewpoint view_from_above(float side);
// Of a light that shines along the direction.
Transform shining_along(const DVec3& direction);

HdrImage radiance_of(Scene& scene, const Viewpoint& viewpoint, Size size = {32, 32});
Image picture_of(Scene& scene, const Viewpoint& viewpoint, Size size = {32, 32});

}  // namespace lambent::test
