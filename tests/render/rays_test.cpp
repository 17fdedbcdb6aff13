// trace(), on each back end.
#include <gtest/gtest.h>

#include <random>

#include "render/base/built_in_shaders.h"
#include "render/frame/device_renderer.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

using shader::CastRay;
using shader::CastResult;

constexpr float endless = 1e30f;

class Dice {
public:
    float number() { return std::uniform_real_distribution(-1.0f, 1.0f)(engine_); }
    Vec3 point() { return {number(), number(), number()}; }
    Vec3 direction() { return normalize(point()); }

private:
    std::mt19937 engine_{7};
};

Geometry triangle_soup(Dice& dice, std::uint32_t count) {
    Geometry soup;
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const Vec3 middle = dice.point();
        for (int corner = 0; corner < 3; ++corner) {
            soup.indices.push_back(soup.positions.size());
            soup.positions.push_back(middle + 0.3f * dice.point());
        }
    }
    return soup;
}

using Triangles = std::vector<DMat3>;

void add_triangles(Triangles& all, const Geometry& geometry, const DMat4& transform) {
    for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
        DMat3& corners = all.emplace_back();
        for (int i = 0; i < 3; ++i)
            corners[i] = transform * DVec4(geometry.positions[geometry.indices[first + i]], 1.0);
    }
}

// Solves for the point in each triangle's plane, in doubles. Negative for a miss.
double brute_force(const Triangles& triangles, const CastRay& ray) {
    double nearest = ray.reach;
    for (const DMat3& corners : triangles) {
        const DVec3 solved = inverse(DMat3(corners[1] - corners[0], corners[2] - corners[0], -DVec3(ray.direction))) *
                             (DVec3(ray.origin) - corners[0]);
        if (solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1 && solved.z > 0)
            nearest = std::min(nearest, solved.z);
    }
    return nearest < ray.reach ? nearest : -1.0;
}

class Rays : public testing::TestWithParam<RayBackend> {
public:
    static void SetUpTestSuite() {
        std::unique_ptr<gpu::Device> device =
            gpu::open_device({.wanted = {.validate = true}, .shaders = built_in_shaders()});
        can = device->capabilities();
        tracer = std::make_unique<DeviceRenderer>(std::move(device));
    }
    static void TearDownTestSuite() { tracer.reset(); }

protected:
    void SetUp() override {
        if ((GetParam() == RayBackend::query && !can.ray_queries) ||
            (GetParam() == RayBackend::pipeline && !can.ray_pipelines))
            GTEST_SKIP() << "the device lacks this back end";
        scene.settings.rays.backend = GetParam();
    }

    std::vector<CastResult> cast(std::span<const CastRay> rays, std::uint32_t question) {
        return tracer->cast(scene, origin, rays, question).results;
    }
    // From 10 m up.
    CastResult cast_down(float x, float z, std::uint32_t question = shader::cast_surface) {
        return cast({{CastRay{{x, 10, z}, {0, -1, 0}, endless}}}, question)[0];
    }

    void expect_brute_force(const Triangles& triangles) {
        std::vector<CastRay> rays(300);
        for (CastRay& ray : rays) {
            ray.origin = 5.0f * dice.point();
            ray.direction = normalize(3.0f * dice.point() - ray.origin);
            ray.reach = dice.number() < 0.0f ? 6.0f : endless;
        }
        const std::vector<CastResult> closest = cast(rays, shader::cast_closest);
        const std::vector<CastResult> any = cast(rays, shader::cast_any);
        int hits = 0;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const double expected = brute_force(triangles, rays[i]);
            ASSERT_NEAR(closest[i].distance, expected, 2e-4) << "ray " << i;
            ASSERT_EQ(any[i].distance >= 0.0f, expected >= 0.0) << "ray " << i;
            hits += expected >= 0.0;
        }
        EXPECT_GT(hits, 30);
        EXPECT_LT(hits, 270);
    }

    Material coded(const std::string& name, const std::string& text) const {
        return {.shader = load_shader(folder.write(name + ".wshader", text))};
    }

    static inline gpu::Capabilities can;
    static inline std::unique_ptr<DeviceRenderer> tracer;
    Scene scene = dark_scene();
    DVec3 origin{0.0};
    Dice dice;
    Folder folder;
};

TEST_P(Rays, AgreeWithBruteForceAsInstancesMoveComeAndGoFarOut) {
    origin = {3e7, -2e6, 1e7};
    const Geometry soup = triangle_soup(dice, 60);
    const Mesh mesh = mesh_of(soup);
    std::vector<Entity> copies;
    const auto add_copy = [&] {
        const Transform pose{origin + DVec3(3.0f * dice.point()),
                             angleAxis(3.0 * dice.number(), DVec3(dice.direction())),
                             DVec3(dice.number() < 0.0f ? -1.0 : 0.5, 1.0, 1.5)};
        copies.push_back(scene.add("soup", mesh, pose));
    };
    const auto check = [&] {
        Triangles triangles;
        for (const Entity copy : copies)
            add_triangles(triangles, soup, translate(DMat4(1.0), -origin) * scene.get<Transform>(copy)->matrix());
        expect_brute_force(triangles);
    };
    for (int i = 0; i < 12; ++i) add_copy();
    check();
    scene.edit<Transform>(copies[3]).translation.x += 1.0;
    check();
    scene.destroy(copies.back());
    copies.pop_back();
    add_copy();
    add_copy();
    check();
}

TEST_P(Rays, FollowAMorphingSkinnedMesh) {
    Geometry soup = triangle_soup(dice, 400);
    soup.morph_targets.resize(1);
    for (Vec3& position : soup.positions) {
        position *= 2.0f;
        soup.morph_targets[0].positions.emplace_back(position.y, 0.0f, std::sin(position.x));
        soup.joint_weights.push_back({0, 1.0f});
    }
    const Entity joint = scene.add("joint");
    const Entity body = scene.add("body", mesh_of(soup), Skin{{joint}, {Mat4(1.0f)}});
    for (const float weight : {0.2f, 1.0f}) {
        scene.edit<Mesh>(body).morph_weights = {weight};
        scene.edit<Transform>(joint).rotation = angleAxis(double{weight}, DVec3(0, 0, 1));
        Geometry posed = soup;
        for (std::size_t i = 0; i < posed.positions.size(); ++i)
            posed.positions[i] += weight * soup.morph_targets[0].positions[i];
        Triangles triangles;
        add_triangles(triangles, posed, scene.get<Transform>(joint)->matrix());
        expect_brute_force(triangles);
    }
}

TEST_P(Rays, NoneLeaksThroughASharedEdgeOrVertex) {
    if (can.info.driver.contains("llvmpipe") && GetParam() != RayBackend::bvh)
        GTEST_SKIP() << "lavapipe's own triangle test is not watertight";
    // An octahedron with rough faces, whose neighbours share their vertices to the bit.
    constexpr int side = 6;
    Geometry closed;
    const auto vertex = [&](const glm::ivec3& lattice) {
        closed.indices.push_back(closed.positions.size());
        closed.positions.push_back(normalize(Vec3(lattice)) * (1.0f + 0.01f * static_cast<float>(lattice.x % 3)));
    };
    for (int octant = 0; octant < 8; ++octant) {
        const glm::ivec3 signs(octant & 1 ? -1 : 1, octant & 2 ? -1 : 1, octant & 4 ? -1 : 1);
        const auto at = [&](int i, int j) { vertex(signs * glm::ivec3(i, j, side - i - j)); };
        for (int i = 0; i < side; ++i) {
            for (int j = 0; i + j < side; ++j) {
                at(i, j), at(i + 1, j), at(i, j + 1);
                if (i + j + 1 < side) at(i + 1, j), at(i + 1, j + 1), at(i, j + 1);
            }
        }
    }
    for (const Geometry& geometry : {closed, make_geometry({.size = Vec3(2.0f), .divisions = 4})}) {
        std::vector<CastRay> rays;
        for (std::size_t corner = 0; corner < geometry.indices.size(); ++corner) {
            const Vec3 from = geometry.positions[geometry.indices[corner]];
            const Vec3 to = geometry.positions[geometry.indices[corner / 3 * 3 + (corner + 1) % 3]];
            for (const float along : {0.0f, 0.5f, std::abs(dice.number())}) {
                for (const Vec3& start : {Vec3(0.0f), 0.4f * dice.point()})
                    rays.push_back({start, normalize(mix(from, to, along) - start), endless});
            }
        }
        const Entity shell = scene.add("shell", mesh_of(geometry));
        EXPECT_EQ(std::ranges::count(cast(rays, shader::cast_closest), -1.0f, &CastResult::distance), 0);
        scene.destroy(shell);
    }
}

TEST_P(Rays, MissAnEmptySceneAndHitAMeshThatIsPressedFlat) {
    EXPECT_LT(cast_down(0, 0, shader::cast_closest).distance, 0.0f);
    scene.add("sheet", Shape{}, Transform{.translation = {0, 2, 0}, .scale = {1, 0, 1}});
    EXPECT_NEAR(cast_down(0.1f, 0.2f, shader::cast_closest).distance, 8.0f, 1e-4f);
}

TEST_P(Rays, PassCutOutsAndFindEachInstancesColour) {
    Image stencil({2, 1}, Rgba8(255));
    stencil.at(0, 0).a = 0;
    const Material cut{.alpha_mode = AlphaMode::mask,
                       .base_color_texture = {.image = make_asset(stencil), .magnify = Filter::nearest}};
    // The second lies in the very plane of the floor.
    scene.add("cards", square_of(2), cut,
              Instances{{{.translation = {0, 3, 0}, .color = {1, 0, 0, 1}},
                         {.translation = {4, 0, 0}, .color = {0, 1, 0, 1}}}});
    Mesh floor = mesh_of(make_geometry(square_of(20)));
    floor.casts_shadows = false;
    scene.add("floor", floor, Material{.base_color = {0, 0, 1}});

    EXPECT_NEAR(cast_down(0.5f, 0.1f).distance, 7.0f, 1e-4f);
    EXPECT_TRUE(near(cast_down(0.5f, 0.1f).color, {1, 0, 0}));
    EXPECT_TRUE(near(cast_down(0.5f, 0.1f).normal, {0, 1, 0}));
    EXPECT_TRUE(near(cast_down(-0.5f, 0.1f).color, {0, 0, 1}));
    EXPECT_TRUE(near(cast_down(3.5f, 0.1f).color, {0, 0, 1}));
    EXPECT_EQ(cast_down(0.5f, 0.1f, shader::cast_any).distance, 0.0f);
    EXPECT_LT(cast_down(-0.5f, 0.1f, shader::cast_any).distance, 0.0f) << "the floor casts no shadow";
}

TEST_P(Rays, RunEachUsersOwnSurfaceAndDisplacement) {
    scene.add("lifted", square_of(2), Instances{{{.translation = {0, 0, 0}}, {.translation = {0, 0, 3}}}},
              coded("lift", R"(uniform vec3 Tint = vec3(0.1, 0.2, 0.3);
        const float displaceBound = 9.0;
        void displace(in VertexInput i, inout VertexOutput o) { o.offset.y = 1.0 + time + i.origin.z; }
        void surface(in SurfaceInput i, inout SurfaceOutput o) { o.albedo = Tint; })"));
    scene.add("torn", square_of(2), Transform{{3, 0, 0}}, coded("tear", R"(uniform vec3 Tint = vec3(0.5);
        void surface(in SurfaceInput i, inout SurfaceOutput o) {
            if (i.worldPos.z > 0.0) discard;
            o.albedo = Tint * i.worldPos;
        })"));
    scene.add("plain", square_of(2), Transform{{6, 0, 0}}, Material{.base_color = {0, 1, 0}});

    const std::vector<CastResult> found =
        cast({{CastRay{{0.1f, 10, 0}, {0, -1, 0}, endless}, CastRay{{0.1f, 10, 3}, {0, -1, 0}, endless},
               CastRay{{3, 10, -0.5f}, {0, -1, 0}, endless}, CastRay{{3, 10, 0.5f}, {0, -1, 0}, endless},
               CastRay{{6, 10, 0.5f}, {0, -1, 0}, endless}}},
             shader::cast_surface);
    EXPECT_NEAR(found[0].distance, 9.0f, 1e-4f);
    EXPECT_NEAR(found[1].distance, 6.0f, 1e-4f);
    EXPECT_TRUE(near(found[1].color, {0.1, 0.2, 0.3}));
    EXPECT_TRUE(near(found[2].color, {1.5, 0, -0.25}));
    EXPECT_LT(found[3].distance, 0.0f);
    EXPECT_TRUE(near(found[4].color, {0, 1, 0}));
    scene.advance(2.0);
    EXPECT_NEAR(cast_down(0.1f, 0).distance, 7.0f, 1e-4f);
}

TEST_P(Rays, PassWhatIsCutAwayAndHitTheCap) {
    const Entity paint = scene.add("paint", Material{.base_color = {1, 0, 0}});
    scene.add("block", Shape{.size = Vec3(2.0f)}, Material{.base_color = {0, 1, 0}}, Receiver{.cap_material = paint});
    scene.add("open", Shape{.size = Vec3(2.0f)}, Transform{{4, 0, 0}}, Receiver{.capped = false});
    scene.add("scoop", Transform{{0, 1, 0}}, Cutter{.shape = CutterShape::sphere, .radius = 0.5f});
    scene.add("lid", Transform{{4, 1, 0}}, Cutter{.shape = CutterShape::box});
    const Entity drill = scene.add("drill", Transform{{-0.7, 0, 0.7}},
                                   Cutter{.shape = CutterShape::cylinder, .radius = 0.1f, .height = 3});

    const CastResult cap = cast_down(0.3f, 0);
    EXPECT_NEAR(cap.distance, 9.4f, 1e-3f);
    EXPECT_TRUE(near(cap.normal, {-0.6, 0.8, 0}, 1e-3));
    EXPECT_TRUE(near(cap.color, {1, 0, 0}));
    EXPECT_TRUE(near(cast_down(0.8f, 0).color, {0, 1, 0}));
    EXPECT_NEAR(cast_down(4.1f, 0).distance, 11.0f, 1e-3f);
    EXPECT_LT(cast_down(-0.7f, 0.7f, shader::cast_any).distance, 0.0f);
    // A ray that ends in the solid meets none of its triangles.
    EXPECT_EQ(cast({{CastRay{{0, 2, 0}, {0, -1, 0}, 1.6f}}}, shader::cast_any)[0].distance, 0.0f);
    EXPECT_LT(cast({{CastRay{{0, 2, 0}, {0, -1, 0}, 1.4f}}}, shader::cast_any)[0].distance, 0.0f);
    scene.destroy(drill);
    EXPECT_EQ(cast_down(-0.7f, 0.7f, shader::cast_any).distance, 0.0f);
}

TEST_P(Rays, ATintedSlabPassesWhatFresnelAndBeerLambertSay) {
    const DVec3 tint(0.8, 0.5, 0.2);
    scene.add("slab", Shape{.size = {8, 0.5f, 8}},
              Material{.transmission = 1, .thickness = 1, .attenuation_color = tint, .attenuation_distance = 0.25f});
    scene.add("veil", square_of(1), Transform{{3, 2, 0}}, Material{.alpha = 0.25f, .alpha_mode = AlphaMode::blend});
    scene.add("lid", square_of(1), Transform{{-3, 2, 0}});
    const DVec3 head_on = 0.96 * 0.96 * tint * tint;
    EXPECT_TRUE(near(cast_down(0.1f, 0, shader::cast_transmittance).color, head_on, 1e-4));
    EXPECT_TRUE(near(cast_down(3.1f, 0, shader::cast_transmittance).color, 0.75 * head_on, 1e-4));
    EXPECT_TRUE(near(cast_down(-3.1f, 0, shader::cast_transmittance).color, {0, 0, 0}));

    // At Brewster's angle the ray inside is at a right angle to the reflected one, and one polarisation passes whole.
    const double angle = std::atan(1.5);
    const double reflected = 0.5 * std::pow(std::cos(2.0 * angle), 2.0);
    const CastRay slanted{{-1.5f, 1, 0.3f}, {std::sin(angle), -std::cos(angle), 0}, endless};
    EXPECT_TRUE(near(cast({&slanted, 1}, shader::cast_transmittance)[0].color,
                     std::pow(1.0 - reflected, 2.0) * pow(tint, DVec3(2.0 / std::sin(angle))), 1e-4));
}

INSTANTIATE_TEST_SUITE_P(On, Rays, testing::Values(RayBackend::bvh, RayBackend::query, RayBackend::pipeline),
                         [](const auto& test) {
                             return test.param == RayBackend::bvh     ? "bvh"
                                    : test.param == RayBackend::query ? "query"
                                                                      : "pipeline";
                         });

TEST(RayStructures, AreNotBuiltForAFrameThatTracesNothing) {
    Scene scene = dark_scene();
    scene.add("box", Shape{});
    const auto builds = [&] {
        return std::ranges::count(renderer().render(scene, {.size = {8, 8}}).stats.passes, "fit meshes",
                                  &FrameStats::Pass::name);
    };
    EXPECT_EQ(builds(), 0);
    scene.settings.path_tracing.enabled = true;
    EXPECT_GT(builds(), 0);
    scene.edit<Transform>(scene.find("box")).translation.x = 1.0;
    EXPECT_EQ(builds(), 0) << "a rigid mesh is built once";
}

}  // namespace
}  // namespace lambent::test
