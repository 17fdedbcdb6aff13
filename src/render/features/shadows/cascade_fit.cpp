#include "render/features/shadows/cascade_fit.h"

#include "core/math.h"

namespace lambent {
namespace {

constexpr float fade_share = 0.1f;  // of a cascade's depths

struct Sphere {
    DVec3 center;
    double radius;
};

// The depths that need shadows. They move in steps, or else the texels would change size with every move of the camera.
std::pair<float, float> shadowed_depths(const View& camera, const Bounds& scene, float distance) {
    const auto [least, greatest] = camera.depths_of(scene);
    if (greatest <= camera.near) return {};
    const double from = least > 0.0 ? std::exp2(std::floor(4.0 * std::log2(least)) / 4.0) : 0.0;
    const double to = std::exp2(std::ceil(4.0 * std::log2(1.01 * greatest)) / 4.0);
    return {std::max(static_cast<float>(from), camera.near),
            std::min({static_cast<float>(to), camera.far, distance > 0.0f ? distance : camera.far})};
}

// Its size does not change as the camera turns.
Sphere enclose(const View& camera, float from, float to) {
    const Vec2 reach = camera.half_size + abs(camera.center);
    const float spread = camera.perspective ? dot(reach, reach) : 0.0f;
    const float depth = std::min(0.5f * (from + to) * (1.0f + spread), to);
    return {camera.origin + DVec3(depth * camera.forward()),
            length(Vec3(camera.perspective ? to * reach : reach, to - depth))};
}

// The map moves in whole texels, so that its edges do not crawl.
View look_from_sun(const Sphere& sphere, const DVec3& to_sun, std::uint32_t resolution, float margin) {
    const DVec3 right = perpendicular(to_sun);
    const DMat3 axes(right, cross(to_sun, right), to_sun);
    const double texel = 2.0 * sphere.radius / (resolution - 2.0 * margin);
    const auto half_side = static_cast<float>(texel * resolution / 2);
    return {.role = ViewRole::shadow,
            .origin = axes * (texel * round(sphere.center * axes / texel)) + static_cast<double>(half_side) * to_sun,
            .axes = axes,
            .perspective = false,
            .half_size = Vec2(half_side),
            .far = 2.0f * half_side,
            .size = {resolution, resolution}};
}

// The hull that a slice of the view sweeps out on its way to the sun. What lies outside it can shade nothing there.
std::vector<Vec4> sweep_to_sun(const std::array<DVec3, 8>& corners, const DVec3& to_sun, double padding) {
    DVec3 middle(0.0);
    for (const DVec3& corner : corners) middle += corner / 8.0;
    const auto plane_through = [&](const DVec3& point, const DVec3& along, const DVec3& across) {
        const DVec3 normal = normalize_or(cross(along, across), DVec3(0.0));
        const DVec3 inwards = dot(normal, middle - point) < 0.0 ? -normal : normal;
        return DVec4(inwards, padding - dot(inwards, point));
    };
    const auto face_at = [&](int corner, int axis) {
        const DVec3& point = corners[corner];
        return plane_through(point, corners[corner ^ 1 << (axis + 1) % 3] - point,
                             corners[corner ^ 1 << (axis + 2) % 3] - point);
    };
    const auto stays = [&](const DVec4& face) { return dot(DVec3(face), to_sun) >= 0.0; };

    std::vector<Vec4> planes;
    for (int axis = 0; axis < 3; ++axis) {
        for (const int corner : {0, 7}) {
            if (const DVec4 face = face_at(corner, axis); stays(face)) planes.emplace_back(face);
        }
        // An edge between a face that stays and one that is swept away is on the outline.
        for (int corner = 0; corner < 8; ++corner) {
            if (!(corner >> axis & 1) &&
                stays(face_at(corner, (axis + 1) % 3)) != stays(face_at(corner, (axis + 2) % 3)))
                planes.emplace_back(
                    plane_through(corners[corner], corners[corner | 1 << axis] - corners[corner], to_sun));
        }
    }
    return planes;
}

}  // namespace

std::vector<FittedCascade> fit_cascades(const View& camera, const Bounds& scene, const Vec3& to_sun,
                                        const ShadowSettings& settings, std::uint32_t resolution) {
    const auto [first, last] = shadowed_depths(camera, scene, settings.distance);
    if (first >= last || !(scene.radius() > 0.0)) return {};
    const bool reaches_the_end = last >= std::min<double>(camera.depths_of(scene).second, camera.far);
    // Texels for the filter, the step off the surface and the snapping.
    const auto margin = static_cast<float>(std::to_underlying(settings.filter) + 4);
    const float nearest = std::max(first, last / 256.0f);

    std::vector<FittedCascade> cascades;
    for (float from = first, end = first; end < last; from = cascades.back().fade_start) {
        const float share = static_cast<float>(cascades.size() + 1) / static_cast<float>(settings.cascades);
        const float split = camera.perspective ? settings.split : 0.0f;
        end = share < 1.0f ? glm::mix(glm::mix(first, last, share), nearest * std::pow(last / nearest, share), split)
                           : last;
        Sphere sphere = enclose(camera, from, end);
        const bool holds_all = scene.radius() <= 1.5 * sphere.radius;
        if (holds_all) {
            sphere = {scene.center(), scene.radius()};
            end = last;
        }
        const View view = look_from_sun(sphere, to_sun, resolution, margin);
        std::array<DVec3, 8> slice = camera.corners(from, end);
        for (DVec3& corner : slice) corner += camera.origin - view.origin;
        // The view's own sides need no planes: a caster beyond them covers no texel.
        cascades.push_back({{view, holds_all ? std::vector<Vec4>()
                                             : sweep_to_sun(slice, to_sun, (2.0 * margin) * view.pixel_size_at(0.0f))},
                            end < last || !reaches_the_end ? glm::mix(end, from, fade_share) : end,
                            end});
    }
    return cascades;
}

}  // namespace lambent
