// Where a picture is taken from when the caller does not say.
#include "core/math.h"
#include "core/text.h"
#include "render/view/view.h"
#include "scene/tables.h"

namespace lambent {
namespace {

// As near as lets every corner of the box into the picture, with a margin.
Viewpoint frame_bounds(const Bounds& bounds, Size size) {
    constexpr double margin = 1.08;
    const DVec3 back = normalize(DVec3(0.6, 0.4, 1.0));
    Viewpoint view{look_at(back, DVec3(0.0))};
    if (bounds.empty()) return view;

    const double slope_y = std::tan(glm::radians(view.camera.fov / 2)) / margin;
    const double slope_x = slope_y * size.width / size.height;
    double distance = 0.0;
    for (int i = 0; i < 8; ++i) {
        const DVec3 corner = inverse(view.pose.rotation) * (bounds.corner(i) - bounds.center());
        distance = std::max(distance, corner.z + std::max(std::abs(corner.x) / slope_x, std::abs(corner.y) / slope_y));
    }
    view.pose.translation = bounds.center() + (distance > 0.0 ? distance : 1.0) * back;
    return view;
}

}  // namespace

Viewpoint viewpoint_of(Scene& scene, Size size, Entity camera) {
    scene.update();
    if (camera) return viewpoint_at(scene, camera);
    std::vector<Entity> cameras = scene.all<Camera>();
    if (!cameras.empty()) {
        for (const Entity owner : scene.all<Material>()) {
            for (const Texture* texture : textures_of(*scene.get<Material>(owner)))
                std::erase(cameras, texture->camera);
        }
    }
    return cameras.empty() ? frame_bounds(scene.bounds(), size) : viewpoint_at(scene, cameras.front());
}

Viewpoint viewpoint_at(const Scene& scene, Entity camera) {
    if (!scene.get<Camera>(camera)) fail("\"{}\" has no camera", scene.name(camera));
    // A camera's scale counts for nothing, as in glTF.
    const DMat4& world = scene.world_from_local(camera);
    const DVec3 back = normalize_or(DVec3(world[2]), DVec3(0, 0, 1));
    const DVec3 right = normalize_or(cross(DVec3(world[1]), back), perpendicular(back));
    return {{world[3], quat_cast(DMat3(right, cross(back, right), back))}, *scene.get<Camera>(camera)};
}

}  // namespace lambent
