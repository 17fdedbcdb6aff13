// What the tests that draw have in common.
#pragma once

#include "lambent/lambent.h"

namespace lambent::test {

// One for the whole process, on the best device and under the validation layer.
Renderer& renderer();
// By its name in DeviceInfo.
bool device_has(std::string_view feature);
// How far linear light of that value may be from what shaders computed, beyond the rounding of a 32-bit float.
double rounding_of(double light);
// The share of a pixel to which the rasteriser rounds vertices.
float vertex_snap();
// Those that the device has, with the plainest first.
std::vector<GeometryPath> geometry_paths();
std::vector<RayBackend> ray_backends();

// A scene with no sky, no supersampling, no occlusion, no metering, no denoiser and a transparent background.
Scene dark_scene();
// The same, under a sky of one radiance.
Scene furnace_scene(float radiance);

inline constexpr std::array qualities{Quality::fast, Quality::high, Quality::reference};

// White, and Lambertian.
inline const Material matte{.specular = 0.0f};
// A perfect reflector.
inline const Material chrome{.metallic = 1.0f, .roughness = 0.0f};
// Shows one colour, whatever lights it.
inline Material flat(const Vec3& color) {
    return {.base_color = color, .unlit = true};
}

Mesh mesh_of(Geometry geometry);
// A square, level unless it is turned.
inline Shape square_of(float side) {
    return {.kind = ShapeKind::plane, .size = Vec3(side)};
}
// Turns a level square to face +Z, with its texture upright.
Transform upright_at(const DVec3& place);

Viewpoint view_from(const DVec3& eye, const DVec3& target, const Camera& camera = {});
// Straight down on a square of the ground around the origin. In the picture +X runs right and +Z down.
Viewpoint view_from_above(float side);
// Of a light that shines along the direction.
Transform shining_along(const DVec3& direction);

// Where a point is in the picture, in pixels from the top left corner.
Vec2 pixel_of(const DVec3& point, const Viewpoint& viewpoint, Size size);
// The same for the middle of the light in one channel.
Vec2 centroid_of(const HdrImage& image, int channel);

// Of the pixels that are wholly covered.
Vec3 mean_of(const HdrImage& image);

HdrImage radiance_of(Scene& scene, const Viewpoint& viewpoint, Size size = {32, 32});
Image picture_of(Scene& scene, const Viewpoint& viewpoint, Size size = {32, 32});

}  // namespace lambent::test
