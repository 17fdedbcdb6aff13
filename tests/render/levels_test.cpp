#include "render/scene/levels.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "assets/geometry.h"
#include "render/scene/meshlets.h"

namespace lambent {
namespace {

using Indices = std::vector<std::uint32_t>;
using Triangle = std::array<std::uint32_t, 3>;
using Edge = std::array<float, 6>;

// Each starts at its lowest index, so that equal triangles compare equal.
std::multiset<Triangle> triangles_of(const Indices& indices) {
    std::multiset<Triangle> triangles;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        Triangle triangle{indices[i], indices[i + 1], indices[i + 2]};
        std::ranges::rotate(triangle, std::ranges::min_element(triangle));
        triangles.insert(triangle);
    }
    return triangles;
}

template <class T>
T middle(const std::vector<T>& values, const Triangle& triangle) {
    return (values[triangle[0]] + values[triangle[1]] + values[triangle[2]]) / 3.0f;
}

Vec3 facing(const Geometry& geometry, const Triangle& triangle) {
    const auto& at = geometry.positions;
    return normalize(cross(at[triangle[1]] - at[triangle[0]], at[triangle[2]] - at[triangle[0]]));
}

// The edges that no triangle runs along the other way.
std::multiset<Edge> open_edges(const Geometry& geometry, const Indices& indices) {
    std::multiset<Edge> open;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Vec3 a = geometry.positions[indices[i]];
        const Vec3 b = geometry.positions[indices[i - i % 3 + (i + 1) % 3]];
        if (const auto twin = open.find({b.x, b.y, b.z, a.x, a.y, a.z}); twin != open.end()) {
            open.erase(twin);
        } else {
            open.insert({a.x, a.y, a.z, b.x, b.y, b.z});
        }
    }
    return open;
}

Geometry unit_sphere(int segments) {
    return make_geometry({.kind = ShapeKind::sphere, .radius = 1.0f, .segments = segments});
}

// The unit square in x and y.
Geometry sheet(std::uint32_t cells) {
    Geometry geometry;
    for (std::uint32_t y = 0; y <= cells; ++y) {
        for (std::uint32_t x = 0; x <= cells; ++x) {
            const std::uint32_t here = geometry.positions.size();
            const std::uint32_t above = here + cells + 1;
            geometry.positions.push_back(Vec3(x, y, 0) / static_cast<float>(cells));
            geometry.normals.emplace_back(0, 0, 1);
            if (x < cells && y < cells) {
                geometry.indices.append_range(std::array{here, here + 1, above + 1, here, above + 1, above});
            }
        }
    }
    return geometry;
}

TEST(Levels, ADenseSphereComesDownToAboutAHundredTrianglesWithinItsErrors) {
    const Geometry sphere = unit_sphere(174);
    ASSERT_NEAR(sphere.indices.size() / 3.0, 30'000, 200);
    const std::vector<Level> levels = simplify_levels(sphere);
    ASSERT_EQ(levels.size(), max_levels - 1);
    EXPECT_NEAR(levels.back().indices.size() / 3.0, 150, 50);

    const auto deepest_dent = [&](const Indices& indices) {
        float deepest = 0.0f;
        for (const Triangle& triangle : triangles_of(indices)) {
            deepest = std::max(deepest, 1.0f - length(middle(sphere.positions, triangle)));
        }
        return deepest;
    };
    const float original_dent = deepest_dent(sphere.indices);
    const Level original{.indices = sphere.indices};
    const Level* finer = &original;
    for (const Level& level : levels) {
        SCOPED_TRACE(level.indices.size() / 3);
        EXPECT_LT(level.indices.size(), finer->indices.size());
        EXPECT_GT(level.error, finer->error);
        EXPECT_TRUE(open_edges(sphere, level.indices).empty());
        EXPECT_LE(deepest_dent(level.indices) - original_dent, level.error);
        float widest_in_u = 0.0f;
        for (const Triangle& triangle : triangles_of(level.indices)) {
            const auto u = [&](int corner) { return sphere.uvs[0][triangle[corner]].x; };
            widest_in_u = std::max(widest_in_u, std::max({u(0), u(1), u(2)}) - std::min({u(0), u(1), u(2)}));
        }
        // A triangle that crossed the seam would run the whole way back through the texture.
        EXPECT_LT(widest_in_u, 0.75f);
        finer = &level;
    }
}

TEST(Levels, ErrorsAreInTheUnitsOfTheGeometry) {
    Geometry sphere = unit_sphere(48);
    const std::vector<Level> small = simplify_levels(sphere);
    for (Vec3& position : sphere.positions) position *= 1024.0f;
    const std::vector<Level> large = simplify_levels(sphere);
    ASSERT_FALSE(small.empty());
    ASSERT_EQ(small.size(), large.size());
    EXPECT_NEAR(large.back().error / small.back().error, 1024.0f, 10.0f);
}

TEST(Levels, AFlatSheetLosesItsInsideForFreeAndKeepsItsBorder) {
    const Geometry geometry = sheet(32);
    const std::vector<Level> levels = simplify_levels(geometry);
    ASSERT_FALSE(levels.empty());
    EXPECT_LE(levels.back().indices.size() / 3, 160);  // its 128 border vertices need 126
    EXPECT_LT(levels.back().error, 1e-3f);
    for (const Level& level : levels) {
        EXPECT_EQ(open_edges(geometry, level.indices), open_edges(geometry, geometry.indices));
    }
}

// The sheet stays flat, so only the attribute can raise the error.
TEST(Levels, WhatIsLostOfAnyAttributeCountsAsError) {
    const auto error_with = [](const auto& change) {
        Geometry geometry = sheet(32);
        for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
            const Vec3 at = geometry.positions[i];
            change(geometry, i, at, 0.5f + 0.5f * std::sin(20.0f * at.x) * std::sin(20.0f * at.y));
        }
        return simplify_levels(geometry).back().error;
    };
    constexpr float cell = 1.0f / 32;
    EXPECT_GT(
        error_with([](Geometry& g, std::size_t i, Vec3, float wave) { g.normals[i] = normalize(Vec3(wave, 0, 1)); }),
        cell);
    EXPECT_GT(error_with([](Geometry& g, std::size_t, Vec3, float wave) { g.colors.emplace_back(wave); }), cell);
    // These two slide by up to 2 cells either way.
    EXPECT_GT(error_with([](Geometry& g, std::size_t, Vec3 at, float wave) {
                  g.uvs[1].emplace_back(at.x + 4 * cell * wave, at.y);
              }),
              cell);
    EXPECT_GT(error_with([](Geometry& g, std::size_t, Vec3, float wave) {
                  g.morph_targets.resize(1);
                  g.morph_targets[0].positions.emplace_back(0, 0, 4 * cell * wave);
              }),
              cell);
    EXPECT_GT(error_with([](Geometry& g, std::size_t, Vec3, float wave) {
                  g.joint_weights.append_range(std::array{JointWeight{0, wave}, JointWeight{1, 1 - wave}});
              }),
              cell);
    // Interpolation reproduces this one exactly.
    EXPECT_LT(error_with([](Geometry& g, std::size_t, Vec3 at, float) { g.uvs[0].emplace_back(at); }), 0.1f * cell);
}

TEST(Levels, HardEdgesStayHard) {
    Geometry cylinder = make_geometry({.kind = ShapeKind::cylinder, .segments = 256});
    cylinder.uvs[0].clear();  // or else every spoke of a cap is a seam, which stays
    const std::vector<Level> levels = simplify_levels(cylinder);
    ASSERT_GE(levels.size(), 3);
    for (const Level& level : levels) {
        for (const Triangle& triangle : triangles_of(level.indices)) {
            for (const std::uint32_t vertex : triangle) {
                ASSERT_EQ(cylinder.normals[vertex].y, cylinder.normals[triangle[0]].y);
            }
        }
    }
}

TEST(Levels, LooseTrianglesSimplifyWithOrWithoutTheirFacetNormals) {
    const Geometry sphere = unit_sphere(64);
    Geometry loose{.positions = sphere.positions};
    gather_vertices(loose, sphere.indices);
    loose.indices.resize(sphere.indices.size());
    std::ranges::iota(loose.indices, 0);

    for (const bool has_normals : {false, true}) {
        SCOPED_TRACE(has_normals);
        for (std::uint32_t i = 0; has_normals && i < loose.indices.size(); i += 3) {
            loose.normals.insert(loose.normals.end(), 3, facing(loose, {i, i + 1, i + 2}));
        }
        const std::vector<Level> levels = simplify_levels(loose);
        ASSERT_FALSE(levels.empty());
        EXPECT_LT(levels.back().indices.size(), loose.indices.size() / 20);
        EXPECT_TRUE(open_edges(loose, levels.back().indices).empty());
    }
}

TEST(Levels, ThereAreNoneOfLinesPointsOrABox) {
    EXPECT_TRUE(simplify_levels({}).empty());
    EXPECT_TRUE(simplify_levels(make_geometry({.kind = ShapeKind::box})).empty());
    Geometry geometry = sheet(16);
    for (const Topology topology : {Topology::lines, Topology::points}) {
        geometry.topology = topology;
        EXPECT_TRUE(simplify_levels(geometry).empty());
    }
}

TEST(Meshlets, HoldEachTriangleOnceInBothFormsAndWithinTheirLimits) {
    EXPECT_TRUE(build_meshlets({}, {}).meshlets.empty());
    const Geometry torus = make_geometry({.kind = ShapeKind::torus});
    const Meshlets built = build_meshlets(torus.positions, torus.indices);
    EXPECT_EQ(triangles_of(built.indices), triangles_of(torus.indices));

    Indices unpacked;
    for (const Meshlet& meshlet : built.meshlets) {
        EXPECT_LE(meshlet.vertex_count, 64);
        EXPECT_LE(meshlet.triangle_count, 96);
        EXPECT_EQ(3 * meshlet.first_triangle, unpacked.size());
        for (std::uint32_t corner = 0; corner < 3 * meshlet.triangle_count; ++corner) {
            const std::uint32_t local = built.triangles.at(meshlet.first_triangle + corner / 3) >> corner % 3 * 8 & 255;
            ASSERT_LT(local, meshlet.vertex_count);
            unpacked.push_back(built.vertices.at(meshlet.first_vertex + local));
            EXPECT_LE(distance(torus.positions[unpacked.back()], meshlet.center), meshlet.radius + 1e-5f);
        }
    }
    EXPECT_EQ(unpacked, built.indices);
}

TEST(Meshlets, ConesCullMuchOfASpheresBackAndNoneOfItsFront) {
    const Geometry sphere = unit_sphere(128);
    const Meshlets built = build_meshlets(sphere.positions, sphere.indices);
    const Vec3 eye(2.0f, 3.0f, 4.0f);
    std::size_t culled = 0;
    for (const Meshlet& meshlet : built.meshlets) {
        const Vec3 sight = meshlet.center - eye;
        if (dot(sight, meshlet.cone_axis) < meshlet.cone_cutoff * length(sight) + meshlet.radius) continue;
        const auto first = built.indices.begin() + 3 * meshlet.first_triangle;
        for (const Triangle& triangle : triangles_of({first, first + 3 * meshlet.triangle_count})) {
            ASSERT_GE(dot(facing(sphere, triangle), sphere.positions[triangle[0]] - eye), 0.0f);
            ++culled;
        }
    }
    EXPECT_GT(culled, sphere.indices.size() / 3 / 3);
}

}  // namespace
}  // namespace lambent
