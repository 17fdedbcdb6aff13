#include <functional>

#include "core/math.h"
#include "lambent/geometry.h"

namespace lambent {
namespace {

struct Point {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

// Adds a grid of quads. Seen from the front, columns run to the right and rows run down.
void add_patch(Geometry& geometry, int columns, int rows, const std::function<Point(int, int)>& point_at) {
    const auto first = static_cast<std::uint32_t>(geometry.positions.size());
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const Point point = point_at(column, row);
            geometry.positions.push_back(point.position);
            geometry.normals.push_back(point.normal);
            geometry.uvs[0].push_back(point.uv);
        }
    }
    const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const auto& at = geometry.positions;
        if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a])
            geometry.indices.insert(geometry.indices.end(), {a, b, c});
    };
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const std::uint32_t top = first + row * (columns + 1) + column;
            const std::uint32_t bottom = top + columns + 1;
            add_triangle(top, bottom, bottom + 1);
            add_triangle(top, bottom + 1, top + 1);
        }
    }
}

void add_face(Geometry& geometry, int divisions, const Vec3& size, const Vec3& normal, const Vec3& up) {
    add_patch(geometry, divisions, divisions, [&](int column, int row) {
        const Vec2 uv = Vec2(column, row) / static_cast<float>(divisions);
        return Point{size * (0.5f * normal + (uv.x - 0.5f) * cross(up, normal) + (0.5f - uv.y) * up), normal, uv};
    });
}

// A point of an outline, as distance from the Y axis and height.
struct Outline {
    Vec2 position;
    Vec2 normal;
};

// Turns an outline, given from the top down, about the Y axis.
void add_lathe(Geometry& geometry, int segments, const std::vector<Outline>& outline) {
    std::vector<float> along{0.0f};
    for (std::size_t i = 1; i < outline.size(); ++i) {
        along.push_back(along.back() + distance(outline[i - 1].position, outline[i].position));
    }
    add_patch(geometry, segments, static_cast<int>(outline.size()) - 1, [&](int column, int row) {
        const float angle = 2 * pi * static_cast<float>(column % segments) / static_cast<float>(segments);
        const auto turned = [&](Vec2 flat) {
            return Vec3(-flat.x * std::sin(angle), flat.y, -flat.x * std::cos(angle));
        };
        const Vec2 uv(static_cast<float>(column) / static_cast<float>(segments),
                      along[row] / std::max(along.back(), 1e-30f));
        return Point{turned(outline[row].position), turned(outline[row].normal), uv};
    });
}

// Angles are in turns, from straight up.
void add_arc(std::vector<Outline>& outline, Vec2 center, float radius, float from, float to, int segments) {
    const int steps = std::max(1, static_cast<int>(std::ceil((to - from) * static_cast<float>(segments))));
    for (int step = 0; step <= steps; ++step) {
        const float turns = glm::fract(glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps)));
        const Vec2 normal(turns == 0.5f ? 0.0f : std::sin(2 * pi * turns), std::cos(2 * pi * turns));
        outline.push_back({center + radius * normal, normal});
    }
}

}  // namespace

Geometry make_geometry(const Shape& shape) {
    Geometry geometry;
    std::vector<Outline> outline;
    const int segments = std::max(shape.segments, 3);
    const float top = 0.5f * shape.height;
    switch (shape.kind) {
        case ShapeKind::box:
            for (const float side : {1.0f, -1.0f}) {
                add_face(geometry, std::max(shape.divisions, 1), shape.size, {side, 0, 0}, {0, 1, 0});
                add_face(geometry, std::max(shape.divisions, 1), shape.size, {0, side, 0}, {0, 0, -side});
                add_face(geometry, std::max(shape.divisions, 1), shape.size, {0, 0, side}, {0, 1, 0});
            }
            break;
        case ShapeKind::plane:
            add_face(geometry, std::max(shape.divisions, 1), shape.size * Vec3(1, 0, 1), {0, 1, 0}, {0, 0, -1});
            break;
        case ShapeKind::sphere: add_arc(outline, {0, 0}, shape.radius, 0.0f, 0.5f, segments); break;
        case ShapeKind::torus: add_arc(outline, {shape.radius, 0}, shape.tube_radius, 0.0f, 1.0f, segments); break;
        case ShapeKind::capsule:
            add_arc(outline, {0, top}, shape.radius, 0.0f, 0.25f, segments);
            add_arc(outline, {0, -top}, shape.radius, 0.25f, 0.5f, segments);
            break;
        case ShapeKind::cylinder:
            outline = {{{0, top}, {0, 1}},
                       {{shape.radius, top}, {0, 1}},
                       {{shape.radius, top}, {1, 0}},
                       {{shape.radius, -top}, {1, 0}},
                       {{shape.radius, -top}, {0, -1}},
                       {{0, -top}, {0, -1}}};
            break;
    }
    if (!outline.empty()) add_lathe(geometry, segments, outline);
    generate_tangents(geometry);
    return geometry;
}

}  // namespace lambent
