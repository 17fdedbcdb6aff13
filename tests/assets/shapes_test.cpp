// Basic shapes, and the tangents that they and models are given.
#include "assets/geometry.h"
#include "core/math.h"
#include "support/checks.h"

namespace lambent::test {
namespace {

struct Measures {
    double area = 0.0;
    double volume = 0.0;  // by the divergence theorem: it is right only for a closed surface that faces outward
};

Measures measure(const Geometry& geometry) {
    Measures sum;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto at = [&](int corner) { return DVec3(geometry.positions[geometry.indices[i + corner]]); };
        const DVec3 normal = cross(at(1) - at(0), at(2) - at(0));
        sum.area += length(normal) / 2;
        sum.volume += dot(at(0), normal) / 6;
    }
    return sum;
}

TEST(Shapes, HaveTheAreaVolumeAndSizeOfTheirFormulas) {
    constexpr double r = 2.0;
    constexpr double h = 3.0;
    constexpr double tube = 0.5;
    const std::tuple<ShapeKind, Measures, DVec3> shapes[] = {
        {ShapeKind::box, {22, 6}, {0.5, 1, 1.5}},
        {ShapeKind::plane, {3, 0}, {0.5, 0, 1.5}},
        {ShapeKind::sphere, {4 * pi * r * r, 4 * pi * r * r * r / 3}, {r, r, r}},
        {ShapeKind::cylinder, {2 * pi * r * (r + h), pi * r * r * h}, {r, h / 2, r}},
        {ShapeKind::capsule, {2 * pi * r * (2 * r + h), pi * r * r * (4 * r / 3 + h)}, {r, h / 2 + r, r}},
        {ShapeKind::torus, {4 * pi * pi * r * tube, 2 * pi * pi * r * tube * tube}, {r + tube, tube, r + tube}}};
    for (const auto& [kind, expected, reach] : shapes) {
        SCOPED_TRACE(std::to_underlying(kind));
        const Geometry geometry = make_geometry({kind, {1, 2, 3}, r, h, tube, 64});
        // A 64-gon has 99.84% of its circle's area.
        EXPECT_NEAR(measure(geometry).area, expected.area, 0.004 * expected.area);
        EXPECT_NEAR(measure(geometry).volume, expected.volume, 0.005 * expected.volume);
        EXPECT_TRUE(near(bounds_of(geometry.positions), {-reach, reach}));
    }
}

TEST(Shapes, FramesFollowTheSurfaceAndTheTexture) {
    for (int kind = 0; kind <= std::to_underlying(ShapeKind::torus); ++kind) {
        const Geometry shape = make_geometry({.kind = static_cast<ShapeKind>(kind), .segments = 24});
        for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
            const std::span v(&shape.indices[i], 3);
            const Vec3 face = normalize(
                cross(shape.positions[v[1]] - shape.positions[v[0]], shape.positions[v[2]] - shape.positions[v[0]]));
            for (const std::uint32_t vertex : v) {
                ASSERT_GT(dot(shape.normals[vertex], face), 0.97f) << kind;
                ASSERT_NEAR(dot(shape.normals[vertex], Vec3(shape.tangents[vertex])), 0.0f, 1e-5f) << kind;
                ASSERT_EQ(shape.tangents[vertex].w, 1.0f) << kind << " shows its texture mirrored";
            }
        }
    }
}

TEST(Tangents, OfASphereRunAlongItsParallels) {
    const Geometry sphere = make_geometry({.kind = ShapeKind::sphere});
    for (std::size_t i = 0; i < sphere.positions.size(); ++i) {
        if (std::abs(sphere.normals[i].y) > 0.9f) continue;
        EXPECT_GT(dot(Vec3(sphere.tangents[i]), normalize(cross(Vec3(0, 1, 0), sphere.normals[i]))), 0.995f);
    }
}

// Two triangles share an edge on the Y axis, and u grows away from it on both sides.
TEST(Tangents, SplitAVertexWhereTheMappingMirrors) {
    Geometry wings{.indices = {0, 1, 2, 0, 2, 3},
                   .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
                   .normals = std::vector(4, Vec3(0, 0, 1)),
                   .uvs = {{{0, 1}, {1, 1}, {0, 0}, {1, 1}}}};
    generate_tangents(wings);
    EXPECT_EQ(wings.positions.size(), 6);
    for (std::size_t corner = 0; corner < 6; ++corner) {
        const double side = corner < 3 ? 1.0 : -1.0;
        EXPECT_TRUE(near(wings.tangents[wings.indices[corner]], {side, 0, 0, side}));
    }
}

TEST(Tangents, ExistWithoutNormalsAndWithAFlatMapping) {
    Geometry triangle{
        .indices = {0, 1, 2}, .positions = {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .uvs = {std::vector(3, Vec2(0.5f))}};
    generate_tangents(triangle);
    EXPECT_EQ(triangle.normals.at(0), Vec3(1, 0, 0));
    EXPECT_NEAR(length(Vec3(triangle.tangents.at(0))), 1.0f, 1e-6f);
    EXPECT_EQ(triangle.tangents[0].x, 0.0f);
}

}  // namespace
}  // namespace lambent::test
