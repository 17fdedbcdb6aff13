#include "scene/outline.h"

#include <algorithm>
#include <ranges>

#include "assets/geometry.h"
#include "scene/pose.h"

namespace lambent {
namespace {

constexpr std::size_t most_points = 1 << 20;

// As render/deform has them.
std::vector<Vec3> posed_vertices(const Mesh& mesh, const MeshPose& pose, const PartPose& part) {
    const Geometry& geometry = *part.source->geometry;
    std::vector<Vec3> points = geometry.positions;
    for (const auto& [target, weight] : std::views::zip(geometry.morph_targets, mesh.morph_weights)) {
        for (const auto& [point, offset] : std::views::zip(points, target.positions)) point += weight * offset;
    }
    if (!part.skinned) return points;
    for (const auto& [point, weights] :
         std::views::zip(points, geometry.joint_weights | std::views::chunk(weights_per_vertex(geometry)))) {
        Vec4 sum = 1e-12f * (pose.part_from_bind[weights[0].joint] * Vec4(point, 1.0f));
        for (const auto& [joint, weight] : weights) {
            if (weight > 0.0f) sum += weight * (pose.part_from_bind[joint] * Vec4(point, 1.0f));
        }
        point = Vec3(sum) / sum.w;
    }
    return points;
}

std::vector<Vec3> corners_of(const Bounds& box) {
    std::vector<Vec3> corners(8);
    for (int i = 0; i < 8; ++i) corners[i] = box.corner(i);
    return corners;
}

}  // namespace

std::vector<Vec3> outline_of(const Scene& scene, const DVec3& origin) {
    std::vector<Entity> meshes = scene.all<Mesh>();
    std::erase_if(meshes, [&](Entity entity) { return !scene.is_visible(entity); });
    std::size_t vertices = 0;
    for (const Entity entity : meshes) {
        for (const PartPose& part : pose_of(scene, entity).parts)
            vertices += count_copies(scene, entity) * part.source->geometry->positions.size();
    }

    std::vector<Vec3> points;
    for (const Entity entity : meshes) {
        const MeshPose& pose = pose_of(scene, entity);
        if (vertices > most_points && !pose.world_bounds.empty()) {
            points.append_range(corners_of({pose.world_bounds.min - origin, pose.world_bounds.max - origin}));
            continue;
        }
        for (const PartPose& part : pose.parts) {
            const std::vector<Vec3> own = posed_vertices(*scene.get<Mesh>(entity), pose, part);
            for_each_copy(scene, entity, part, [&](const Copy& copy) {
                for (const Vec3& point : own)
                    points.emplace_back(DVec3(copy.world_from_part * DVec4(point, 1.0)) - origin);
            });
        }
    }
    return points;
}

double lowest_point(const Scene& scene) {
    const DVec3 corner = scene.bounds().min;
    const std::vector<Vec3> points = outline_of(scene, corner);
    return points.empty() ? 0.0 : corner.y + std::ranges::min(points, {}, [](const Vec3& point) { return point.y; }).y;
}

}  // namespace lambent
