#include "render/features/mirrors/mirrors.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/math.h"
#include "core/text.h"
#include "render/base/blur.h"
#include "scene/label.h"
#include "scene/parameters.h"

namespace lambent {
namespace {

// In the view's relative space. It touches the front of the mesh, so that a mirror may be a slab.
DVec4 plane_of(const Scene& scene, Entity entity, const View& view) {
    const PartPose& part = pose_of(scene, entity).parts.front();
    const Geometry& geometry = *part.source->geometry;
    Vec3 normal = scene.get<Mirror>(entity)->normal;
    if (normal == Vec3(0.0f) && geometry.topology == Topology::triangles && !geometry.indices.empty()) {
        const auto corner = [&](int i) { return geometry.positions[geometry.indices[i]]; };
        normal = cross(corner(1) - corner(0), corner(2) - corner(0));
    }
    const Vec3 front =
        std::ranges::max(geometry.positions, {}, [&](const Vec3& position) { return dot(position, normal); });
    DMat4 world(1.0);
    for_each_copy(scene, entity, part, [&](const Copy& copy) { world = copy.world_from_part; });
    // A flat mesh may be scaled to nothing along its normal, so it is two directions in its plane that are carried
    // over.
    const DVec3 unit = normalize_or(DVec3(normal), DVec3(0, 1, 0));
    const DVec3 across = perpendicular(unit);
    const DMat3 axes(world);
    const DVec3 facing =
        (determinant(axes) < 0.0 ? -1.0 : 1.0) * normalize_or(cross(axes * across, axes * cross(unit, across)), unit);
    return {facing, -dot(facing, DVec3(world * DVec4(front, 1.0)) - view.origin)};
}

// The least and the greatest pixel of the part of a box that is in front of the eye.
std::pair<Vec2, Vec2> outline_of(const View& view, const Bounds& box) {
    Vec2 low(std::numeric_limits<float>::max());
    Vec2 high = -low;
    const auto corner = [&](int i) { return (box.corner(i) - view.origin) * DMat3(view.axes) * DVec3(1, 1, -1); };
    for (int i = 0; i < 8; ++i) {
        for (const int bit : {1, 2, 4}) {
            DVec3 point = corner(i);
            const DVec3 other = corner(i ^ bit);
            if (point.z < view.near && other.z <= view.near) continue;
            if (point.z < view.near) point = mix(point, other, (view.near - point.z) / (other.z - point.z));
            const Vec2 pixel = view.pixel_of(Vec2(point), std::max(static_cast<float>(point.z), view.near));
            low = min(low, pixel);
            high = max(high, pixel);
        }
    }
    const Vec2 size(view.size.width, view.size.height);
    // In steps, so that the same images serve while the camera moves a little.
    constexpr float step = 32.0f;
    return {max(step * floor((low - 1.0f) / step), Vec2(0.0f)), min(step * ceil((high + 1.0f) / step), size)};
}

// It is flipped left to right as well, so that triangles keep their winding.
View reflect_in(View view, const DVec4& plane, const Bounds& scene) {
    const DVec3 normal(plane);
    const DVec3 shift = -2.0 * plane.w * normal;
    view.role = ViewRole::mirror;
    view.origin += shift;
    for (int axis = 0; axis < 3; ++axis) view.axes[axis] = reflect(view.axes[axis], Vec3(normal));
    view.axes[0] = -view.axes[0];
    view.center.x = -view.center.x;
    view.jitter.x = -view.jitter.x;
    // A hair in front of the mirror, which so never shows itself.
    view.oblique = Vec4(normal, -plane.w - 1e-4 * std::abs(plane.w) - 1e-6 * scene.radius());
    if (!view.perspective) view.far = std::max(view.far, static_cast<float>(1.01 * view.depths_of(scene).second));
    return view;
}

bool is_double_sided(const Scene& world, Entity entity) {
    return std::ranges::any_of(std::views::iota(0uz, world.get<Mesh>(entity)->parts.size()), [&](std::size_t slot) {
        const Entity owner = material_in_slot(world, entity, slot);
        return owner && world.get<Material>(owner)->double_sided;
    });
}

}  // namespace

void Mirrors::sync(const SceneUpdate& update) {
    if (!update.touches<Mirror, Mesh>()) return;
    const Scene& world = update.world;
    const auto is_shown = [&](Entity entity) {
        return world.contains(entity) && world.get<Mirror>(entity) && world.get<Mesh>(entity) &&
               world.is_visible(entity);
    };
    std::erase_if(indices_, [&](const auto& entry) {
        if (!is_shown(entry.first)) free_indices_.free({entry.second, 1});
        return !is_shown(entry.first);
    });
    for (const Entity entity : world.all<Mirror>()) {
        if (!is_shown(entity) || indices_.contains(entity)) continue;
        if (indices_.size() == shader::max_mirrors)
            fail("{}: a scene may have {} mirrors", label_of(world, entity), shader::max_mirrors);
        indices_[entity] = free_indices_.allocate(1).first;
    }
}

std::vector<MirrorView> Mirrors::views_in(const Scene& world, const Bounds& bounds, const View& view,
                                          std::uint32_t atlas_side) const {
    if (view.role >= ViewRole::mirror) return {};
    std::vector<MirrorView> views;
    std::uint32_t rows = 0;
    for (const auto& [entity, index] : indices_) {
        const Bounds& box = pose_of(world, entity).world_bounds;
        if (!touches(view, box) || pose_of(world, entity).parts.front().source->geometry->positions.empty()) continue;
        const DVec4 plane = plane_of(world, entity, view);
        const bool is_behind = view.perspective ? plane.w <= 0.0 : dot(Vec3(plane), view.forward()) >= 0.0f;
        const auto [low, high] =
            view.culls ? outline_of(view, box) : std::pair(Vec2(0.0f), Vec2(view.size.width, view.size.height));
        if ((is_behind && view.culls && !is_double_sided(world, entity)) || any(greaterThanEqual(low, high))) continue;

        const float scale = world.get<Mirror>(entity)->resolution_scale;
        const Vec2 pixels = ceil(scale * (high - low));
        const View cropped = view.part(low, Size(pixels.x, pixels.y), 1.0f / scale);
        // One for which the atlas has no room reflects as any other surface does.
        if (std::max(rows + cropped.size.height, cropped.size.width) > atlas_side) continue;
        rows += cropped.size.height;
        views.push_back({index, reflect_in(cropped, is_behind ? -plane : plane, bounds)});
    }
    return views;
}

MirrorAtlas add_mirror_atlas(FrameGraph& graph, const View& view, std::span<const MirrorView> mirrors,
                             std::span<const ImageId> pictures) {
    std::vector<shader::Reflection> records(shader::max_mirrors + 1);
    if (mirrors.empty()) return {std::nullopt, graph.upload(bytes_of(records))};

    const ImageId atlas = add_blurred_copy(
        graph, "mirror atlas",
        std::vector<Paste>(std::from_range,
                           pictures | std::views::transform([](ImageId picture) { return Paste{picture}; })));
    const Size size = graph.size_of(atlas);
    float row = 0.0f;
    for (const auto& [mirror, mirrored] : mirrors) {
        const Vec2 half_size = 0.5f * Vec2(mirrored.size.width, mirrored.size.height);
        const float depth = mirrored.perspective ? 1.0f : 0.5f * mirrored.far;
        records[mirror + 1] = {translate(mirrored.record().clip_from_relative, Vec3(view.origin - mirrored.origin)),
                               half_size + Vec2(0.0f, row), half_size, 1.0f / Vec2(size.width, size.height),
                               depth / mirrored.pixel_size_at(depth)};
        row += 2.0f * half_size.y;
    }
    return {atlas, graph.upload(bytes_of(records))};
}

}  // namespace lambent
