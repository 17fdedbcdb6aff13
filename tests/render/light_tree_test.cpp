// Rays pick among many lights, and still find the sum of them all.
#include <numbers>
#include <random>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// The mean of the floor around the origin, and how far a pixel strays from it, both over what is expected.
glm::dvec2 floor_light(Scene& scene, double expected) {
    scene.settings.path_tracing = {.enabled = true, .noise = 0.0f, .bounces = 1, .clamp = 0.0f};
    scene.add("floor", square_of(0.1f), matte);
    glm::dvec2 sums(0.0);
    for (const Vec4& pixel : radiance_of(scene, {look_at({0, 0.2, 0.01}, {0, 0, 0}), {.fov = 0.5f}}).pixels)
        sums += glm::dvec2(pixel.g / expected, std::pow(pixel.g / expected - 1.0, 2.0)) / (32.0 * 32.0);
    return {sums.x, std::sqrt(sums.y)};
}

// One is near, and gives most of the light.
std::vector<DVec3> places_of_lights(int count) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> any(-1.0, 1.0);
    std::vector<DVec3> places{{0.3, 1, 0}};
    while (std::ssize(places) < count) places.emplace_back(60 * any(random), 3 + any(random), 60 * any(random));
    return places;
}

TEST(LightTree, AThousandLampsAreAboutAsQuietAsOne) {
    Scene scene = dark_scene();
    double expected = 0.0;
    for (const DVec3& place : places_of_lights(1000)) {
        scene.add("lamp", Light{.kind = LightKind::point, .range = 1000}, Transform{place});
        expected += place.y / std::pow(length(place), 3.0) / std::numbers::pi;
    }
    const glm::dvec2 found = floor_light(scene, expected);
    EXPECT_NEAR(found.x, 1.0, 0.01);
    EXPECT_LT(found.y, 0.15) << "16 paths that each picked 16 lamps at random would stray by over 1";
}

TEST(LightTree, FindsTheNearOneAmongTheTrianglesOfOneMesh) {
    Scene scene = dark_scene();
    Geometry panels;
    double expected = 0.0;
    for (const DVec3& place : places_of_lights(300)) {
        for (const Vec3& corner : {Vec3(-0.02, 0, -0.02), Vec3(0.04, 0, -0.02), Vec3(-0.02, 0, 0.04)}) {
            panels.indices.push_back(panels.positions.size());
            panels.positions.push_back(Vec3(place) + corner);
        }
        expected += 500 * 0.0018 * place.y * place.y / std::pow(length(place), 4.0) / std::numbers::pi;
    }
    scene.add("panels", mesh_of(panels), Material{.emissive = Vec3(500.0f)});
    const glm::dvec2 found = floor_light(scene, expected);
    EXPECT_NEAR(found.x, 1.0, 0.02);
    EXPECT_LT(found.y, 0.3);
}

}  // namespace
}  // namespace lambent::test
