// Where a picture is taken from when the caller does not say.
#include "core/math.h"
#include "core/text.h"
#include "render/base/view/view.h"
#include "scene/2d/content.h"
#include "scene/outline.h"
#include "scene/tables.h"

namespace lambent {

Viewpoint frame_scene(Scene& scene, Size size, const Framing& framing) {
    if (!(framing.padding >= 0.0 && framing.padding < 0.5)) fail("the padding must be from 0 to under 0.5");
    scene.update();
    const DQuat rotation(glm::radians(DVec3(-framing.elevation, framing.azimuth, 0.0)));
    const DMat3 axes = mat3_cast(rotation);
    Viewpoint view{{axes[2], rotation}, {.fov = framing.fov}};
    const Bounds bounds = bounds_without_strays(scene);
    if (bounds.empty()) return view;

    if (framing.height > 0.0) {
        const double away = 0.5 * framing.height / std::tan(glm::radians(framing.fov / 2.0));
        view.pose.translation = bounds.center() + away * axes[2];
        return view;
    }

    // Each side of the frustum is moved in until it touches a point.
    const std::vector<Vec3> points = outline_of(scene, bounds);
    const auto reach = [&](const Vec3& outwards) {
        const float level = std::hypot(outwards.x, outwards.z);
        float farthest = std::numeric_limits<float>::lowest();
        for (const Vec3& point : points) {
            farthest =
                std::max(farthest, framing.all_round ? level * length(Vec2(point.x, point.z)) + outwards.y * point.y
                                                     : dot(outwards, point));
        }
        return double{farthest};
    };
    const double slope_y = std::tan(glm::radians(framing.fov / 2.0)) * (1.0 - 2.0 * framing.padding);
    DVec3 eye(0.0, 0.0, std::numeric_limits<double>::lowest());
    for (const auto& [axis, slope] : {std::pair(0, slope_y * size.width / size.height), std::pair(1, slope_y)}) {
        const double high = reach(slope * axes[2] + axes[axis]);
        const double low = reach(slope * axes[2] - axes[axis]);
        eye[axis] = 0.5 * (high - low);
        eye.z = std::max(eye.z, 0.5 * (high + low) / slope);
    }
    // Something thin that points at the eye would touch it.
    eye.z = std::max(eye.z, reach(axes[2]) + (bounds.radius() > 0.0 ? 0.1 * bounds.radius() : 1.0));
    view.pose.translation = bounds.center() + axes * eye;
    return view;
}

Viewpoint viewpoint_of(Scene& scene, Size size, Entity camera) {
    scene.update();
    if (camera) return viewpoint_at(scene, camera);
    std::vector<Entity> cameras = scene.all<Camera>();
    if (!cameras.empty()) {
        for (const Entity owner : scene.all<Material>()) {
            for (const Texture* texture : textures_of(*scene.get<Material>(owner)))
                std::erase(cameras, texture->camera);
        }
        for (const Entity widget : scene.all<UiImage>())
            std::erase(cameras, scene.get<UiImage>(widget)->texture.camera);
    }
    if (!cameras.empty()) return viewpoint_at(scene, cameras.front());
    if (has_2d_content(scene) && !has_meshes(scene)) return {.camera = {.projection = Projection::pixels}};
    return frame_scene(scene, size);
}

std::array<Viewpoint, 2> stereo_pair(const Viewpoint& middle, Size size, double separation, double convergence) {
    if (middle.camera.projection == Projection::equirectangular || !has_perspective(middle.camera))
        fail("a stereo pair needs a perspective or a fisheye camera");
    if (convergence > 0.0 && middle.camera.is_panoramic()) fail("a fisheye's stereo pair cannot converge");
    const auto eye_at = [&](double right) {
        Viewpoint eye = middle;
        eye.pose.translation += middle.pose.rotation * DVec3(right, 0.0, 0.0);
        if (convergence > 0.0) {
            const auto [focal, principal] = pinhole_of(middle.camera, size);
            eye.camera.intrinsics = DVec4(focal, principal.x - 0.5 + focal.x * right / convergence, principal.y - 0.5);
        }
        return eye;
    };
    return {eye_at(-0.5 * separation), eye_at(0.5 * separation)};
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
