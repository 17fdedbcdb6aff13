#include "scene/outline.h"

#include <algorithm>
#include <ranges>

#include "assets/geometry.h"
#include "core/math.h"
#include "scene/pose.h"

namespace lambent {
namespace {

constexpr std::size_t most_points = 1 << 20;
constexpr std::size_t most_points_searched = 1 << 25;  // for strays

// A stray lies beyond an empty shell of this many octaves of distance, and all of them together have no more than this
// share of the surface, and of the primitives in points and lines.
constexpr int stray_octaves = 3;
constexpr double stray_share = 0.01;

std::vector<Entity> visible_meshes(const Scene& scene) {
    std::vector<Entity> meshes = scene.all<Mesh>();
    std::erase_if(meshes, [&](Entity entity) { return !scene.is_visible(entity); });
    return meshes;
}

std::size_t count_vertices(const Scene& scene, std::span<const Entity> meshes) {
    std::size_t vertices = 0;
    for (const Entity entity : meshes) {
        for (const PartPose& part : pose_of(scene, entity).parts)
            vertices += count_copies(scene, entity) * part.source->geometry->positions.size();
    }
    return vertices;
}

// One copy of a part.
struct Piece {
    const Geometry& geometry;
    std::span<const Vec3> posed;
    const DMat4& world_from_part;

    DVec3 at(std::size_t vertex) const { return world_from_part * DVec4(posed[vertex], 1.0); }
};

void for_each_piece(const Scene& scene, std::span<const Entity> meshes,
                    const std::function<void(const Piece&)>& visit) {
    for (const Entity entity : meshes) {
        const MeshPose& pose = pose_of(scene, entity);
        for (const PartPose& part : pose.parts) {
            const Geometry& geometry = *part.source->geometry;
            std::vector<Vec3> deformed;
            if (part.skinned || part.morphed) {
                deformed = deformed_positions(geometry, scene.get<Mesh>(entity)->morph_weights,
                                              part.skinned ? pose.part_from_bind : std::span<const Mat4>());
            }
            for_each_copy(scene, entity, part, [&](const Copy& copy) {
                visit({geometry, deformed.empty() ? geometry.positions : deformed, copy.world_from_part});
            });
        }
    }
}

// The middle of most of the vertices, and the distance from it within which half of them lie.
std::pair<DVec3, double> find_core(const Scene& scene, std::span<const Entity> meshes, std::size_t vertices) {
    const std::size_t stride = vertices / 1024 + 1;
    std::vector<DVec3> points;
    std::size_t next = 0;
    for_each_piece(scene, meshes, [&](const Piece& piece) {
        for (; next < piece.posed.size(); next += stride) points.push_back(piece.at(next));
        next -= piece.posed.size();
    });
    const auto median_by = [&](const auto& measure) {
        const auto middle = points.begin() + std::ssize(points) / 2;
        std::ranges::nth_element(points, middle, {}, measure);
        return measure(*middle);
    };
    DVec3 middle;
    for (int axis = 0; axis < 3; ++axis) middle[axis] = median_by([&](const DVec3& point) { return point[axis]; });
    return {middle, median_by([&](const DVec3& point) { return distance(point, middle); })};
}

// The primitives whose farthest corner lies in one octave of distance from the core.
struct Shell {
    Bounds bounds;
    double area = 0.0;
    double others = 0.0;  // points and lines
    double primitives = 0.0;

    Shell operator+(Shell outer) const {
        outer.bounds.add(bounds);
        return {outer.bounds, area + outer.area, others + outer.others, primitives + outer.primitives};
    }
};

}  // namespace

Bounds bounds_without_strays(const Scene& scene) {
    const Bounds whole = scene.bounds();
    const std::vector<Entity> meshes = visible_meshes(scene);
    const std::size_t vertices = count_vertices(scene, meshes);
    if (whole.empty() || vertices == 0 || vertices > most_points_searched) return whole;
    const auto [middle, radius] = find_core(scene, meshes, vertices);
    if (radius == 0.0 || 2.0 * whole.radius() < (1 << stray_octaves) * radius) return whole;

    std::map<int, Shell> shells;
    for_each_piece(scene, meshes, [&](const Piece& piece) {
        const std::size_t count = corners_of(piece.geometry.topology);
        for (const auto primitive : piece.geometry.indices | std::views::chunk(count)) {
            std::array<DVec3, 3> corners{};
            double farthest = radius;
            for (const auto& [corner, vertex] : std::views::zip(corners, primitive))
                farthest = std::max(farthest, distance(corner = piece.at(vertex), middle));
            Shell& shell = shells[std::ilogb(farthest / radius)];
            for (const DVec3& corner : std::span(corners).first(count)) shell.bounds.add(corner);
            if (count == 3) shell.area += length(cross(corners[1] - corners[0], corners[2] - corners[0]));
            if (count < 3) shell.others += 1.0;
            shell.primitives += 1.0;
        }
    });
    const Shell all = std::ranges::fold_left(std::views::values(shells), Shell(), std::plus());
    Shell inner;
    for (int last = 0; const auto& [octave, shell] : shells) {
        const bool is_nearly_all =
            inner.area >= (1.0 - stray_share) * all.area && all.others - inner.others <= stray_share * all.primitives;
        if (octave > std::exchange(last, octave) + stray_octaves && is_nearly_all) return inner.bounds;
        inner = inner + shell;
    }
    return whole;
}

std::vector<Vec3> outline_of(const Scene& scene, const Bounds& within) {
    const std::vector<Entity> meshes = visible_meshes(scene);
    const Bounds room = grown(within, 0.01 * within.radius());
    const auto held = [&](const DVec3& point) { return clamp(point, room.min, room.max); };
    std::vector<Vec3> points;
    if (count_vertices(scene, meshes) > most_points) {
        for (const Entity entity : meshes) {
            const Bounds& box = pose_of(scene, entity).world_bounds;
            for (int i = 0; i < 8 && !box.empty(); ++i) points.emplace_back(held(box.corner(i)) - within.center());
        }
        return points;
    }
    for_each_piece(scene, meshes, [&](const Piece& piece) {
        for (std::size_t vertex = 0; vertex < piece.posed.size(); ++vertex) {
            if (const DVec3 point = piece.at(vertex); held(point) == point)
                points.emplace_back(point - within.center());
        }
    });
    return points;
}

double lowest_point(const Scene& scene) {
    const Bounds bounds = bounds_without_strays(scene);
    const std::vector<Vec3> points = outline_of(scene, bounds);
    if (points.empty()) return 0.0;
    return std::max(bounds.center().y + std::ranges::min(points, {}, [](const Vec3& point) { return point.y; }).y,
                    bounds.min.y);
}

}  // namespace lambent
