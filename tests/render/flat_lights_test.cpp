#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "support/checks.h"
#include "support/flat.h"
#include "support/pictures.h"

namespace lambent::test {
namespace {

constexpr Size size{96, 96};
constexpr float pi = std::numbers::pi_v<float>;
const Light2d even_light{.range = 500, .falloff = 0, .shadow_softness = 0, .shadow_bias = 0};

Scene white_floor(float ambient = 0) {
    Scene scene = dark_scene();
    scene.settings.scene_2d.ambient = Vec3(ambient);
    scene.add("floor", Sprite{.size = Vec2(200)});
    return scene;
}

// Checks the red of each pixel for which there is an expected value.
void expect_light(Scene& scene, const std::function<std::optional<float>(const Vec2&)>& expected, float tolerance) {
    const HdrImage picture = radiance_of(scene, in_pixels(), size);
    std::size_t checked = 0;
    for (std::uint32_t i = 0; i < size.area(); ++i) {
        const Vec2 point = point_at(i % size.width, i / size.width, size);
        const std::optional<float> light = expected(point);
        if (!light) continue;
        ASSERT_NEAR(picture.pixels[i].r, *light, tolerance + rounding_of(*light)) << point.x << ", " << point.y;
        ++checked;
    }
    EXPECT_GT(checked, size.area() / 3);
}

float cross_of(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

bool crosses(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
    return cross_of(b - a, c - a) * cross_of(b - a, d - a) < 0 && cross_of(d - c, a - c) * cross_of(d - c, b - c) < 0;
}

TEST(Light2d, ManyAddUpAsTheFormulaSays) {
    std::mt19937 random(7);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    Scene scene = white_floor(0.1f);
    scene.settings.exposure.ev = 1;
    std::vector<std::pair<Light2d, Vec2>> lights;
    for (int i = 0; i < 70; ++i) {
        const auto& [light, place] = lights.emplace_back(Light2d{Vec3(between(0, 1)), between(0, 2), between(3, 40),
                                                                 i % 3 ? between(1, 3) : 1, i % 2 ? between(1, 20) : 0},
                                                         Vec2(between(-70, 70), between(-70, 70)));
        scene.add("light", light, at(place.x, place.y, i));
    }
    expect_light(
        scene,
        [&](const Vec2& point) {
            float sum = 0.1f;
            for (const auto& [light, place] : lights) {
                const float d = distance(point, place);
                const float cosine = light.height > 0 ? light.height / std::hypot(d, light.height) : 1;
                sum += light.color.r * light.intensity * std::pow(std::max(1 - d / light.range, 0.0f), light.falloff) *
                       cosine;
            }
            return 2 * sum;
        },
        2e-3f);
}

TEST(Light2d, FollowsANormalMapAsTheSpriteTurnsAndFlips) {
    const Rgba8 texel(204, 166, 221, 255);
    const Vec3 leaning = normalize(Vec3(texel) / 127.5f - 1.0f);
    Scene scene = white_floor();
    const Entity floor = scene.find("floor");
    scene.set(floor, Material{.normal_texture = {make_asset(Image({1, 1}, texel))}});
    scene.add("light", Light2d{.range = 500, .falloff = 0, .height = 20});
    const auto expect_normal = [&](const Vec3& normal) {
        expect_light(
            scene, [&](const Vec2& point) { return std::max(dot(normal, normalize(Vec3(-point, 20))), 0.0f); }, 3e-3f);
    };
    expect_normal(leaning);
    scene.edit<Sprite>(floor).flip_x = true;
    expect_normal({-leaning.x, leaning.y, leaning.z});
    scene.set(floor, at(0, 0, 0, 90));
    expect_normal({-leaning.y, -leaning.x, leaning.z});
    scene.edit<Material>(floor).unlit = true;
    expect_light(scene, [](const Vec2&) { return 1.0f; }, 1e-6f);
}

TEST(Light2d, AddsToTheLightOfAMeshAndOutlastsTheSwitchFor3d) {
    Scene scene = dark_scene();
    scene.settings.scene_2d.ambient = Vec3(0.125f);
    scene.add("wall", square_of(200), Material{.base_color = Vec3(0.5f), .specular = 0}, upright_at({0, 0, 0}));
    scene.add("sun", Light{.intensity = pi, .casts_shadows = false});
    scene.add("torch", Light2d{.range = 40});
    const auto torch = [](const Vec2& point) { return std::max(1 - length(point) / 40, 0.0f); };
    for (const Shading shading : {Shading::deferred, Shading::forward}) {
        scene.settings.shading = shading;
        expect_light(scene, [&](const Vec2& point) { return 0.5f * (1 + torch(point)); }, 5e-3f);
    }
    scene.settings.lighting_3d = false;
    expect_light(scene, [&](const Vec2& point) { return 0.5f * (0.125f + torch(point)); }, 1e-3f);
}

// Within a texel of an edge, either answer is right.
TEST(Shadow2d, FallsWhereASegmentHidesTheLightAndLeavesTheAmbient) {
    std::mt19937 random(8);
    const auto anywhere = [&] { return Vec2(random() % 800, random() % 800) / 10.0f - 40.0f; };
    for (int round = 0; round < 6; ++round) {
        Scene scene = white_floor(0.25f);
        const Vec2 light = round == 0 ? Vec2(0) : anywhere();
        scene.add("light", even_light, at(light.x, light.y));
        // The first round's lies across the angle at which the row wraps.
        std::vector<std::pair<Vec2, Vec2>> walls{{{-10, -6}, {-12, 9}}};
        for (int i = 0; i < round; ++i) walls.emplace_back(anywhere(), anywhere());
        for (const auto& [a, b] : walls) scene.add("wall", Occluder{{a, b}, false});
        expect_light(
            scene,
            [&](const Vec2& point) -> std::optional<float> {
                const auto is_lit = [&](float turn) {
                    const Vec2 to = light + glm::mat2(1, turn, -turn, 1) * (point - light);
                    return std::ranges::none_of(
                        walls, [&](const auto& wall) { return crosses(light, to, wall.first, wall.second); });
                };
                for (const float share : {-1.0f, -0.5f, 0.5f, 1.0f}) {
                    if (is_lit(share * 1.1f * pi / 512) != is_lit(0)) return std::nullopt;
                }
                return is_lit(0) ? 1.25f : 0.25f;
            },
            1e-5f);
    }
}

TEST(Shadow2d, HasTheSamePenumbraAcrossTheWrapAsElsewhere) {
    constexpr float texel = 2 * pi / 512;
    for (const int taps : {2, 5, 13}) {
        for (const float edge : {pi, pi / 2, 0.0f}) {
            SCOPED_TRACE(testing::Message() << taps << " taps at " << edge);
            Scene scene = white_floor();
            scene.settings.scene_2d.shadow_taps = taps;
            Light2d light = even_light;
            light.shadow_softness = 2.0f * static_cast<float>(taps - 1);
            scene.add("light", light);
            // It hides the half of the plane that is anticlockwise of the edge.
            scene.add("wall", Occluder{{{3, 0}, {0, 3}, {-3, 0}}, false}, at(0, 0, 0, glm::degrees(edge)));
            expect_light(
                scene,
                [&](const Vec2& point) -> std::optional<float> {
                    const float past = std::remainder(std::atan2(point.y, point.x) - edge, 2 * pi);
                    if (length(point) < 4 || std::abs(past) > pi / 2) return std::nullopt;
                    return std::clamp(0.5f - past / (2 * light.shadow_softness * texel), 0.0f, 1.0f);
                },
                5e-3f);
        }
    }
}

TEST(Shadow2d, TakesItsOutlineFromWhatIsDrawnAndMayLeaveTheInsideLit) {
    const auto picture_with = [](const Transform& place, const auto&... components) {
        Scene scene = white_floor();
        scene.add("light", even_light, at(-30.3, 4.1));
        scene.add("block", place, components...);
        return picture_of(scene, in_pixels(), size);
    };
    const std::vector<Vec2> square{{0, 0}, {20, 0}, {20, -20}, {0, -20}};
    // It spans four chunks. Its last two columns are empty or do not block.
    Tilemap map{.color = Vec4(0), .tile_size = Vec2(1), .columns = 22, .tiles = std::vector(22 * 20, 1)};
    for (int row = 0; row < 20; ++row) map.tiles[22 * row + 20] = map.tiles[22 * row + 21] = row % 2 - 1;
    for (const Transform& place : {at(0, 9), Transform{{20, 9, 0}, {1, 0, 0, 0}, {-1, 1, 1}}}) {
        for (const bool lit_inside : {false, true}) {
            const Image expected = picture_with(place, Occluder{.points = square, .lit_inside = lit_inside});
            EXPECT_EQ(expected.at(58, 48).r, lit_inside ? 255 : 0);
            EXPECT_EQ(expected.at(80, 48).r, 0);
            const Occluder own{.lit_inside = lit_inside, .tiles = {1}};
            EXPECT_EQ(differing_pixels(picture_with(place, own, Polygon{.color = Vec4(0), .points = square}), expected),
                      0u);
            EXPECT_EQ(
                differing_pixels(picture_with(place, own, Sprite{.color = Vec4(0), .size = Vec2(20), .pivot = Vec2(0)}),
                                 expected),
                0u);
            EXPECT_EQ(differing_pixels(picture_with(place, own, map, Atlas{2}), expected), 0u);
        }
    }
}

TEST(Shadow2d, DimsOnlyItsOwnLight) {
    Scene scene = white_floor();
    scene.add("cage", Occluder{{{-5, -5}, {5, -5}, {5, 5}, {-5, 5}}});
    scene.add("free", Light2d{.intensity = 0.5f, .falloff = 0, .casts_shadows = false});
    scene.add("caged", even_light);
    expect_light(
        scene, [](const Vec2& point) { return std::max(std::abs(point.x), std::abs(point.y)) < 5 ? 1.5f : 0.5f; },
        1e-5f);
}

}  // namespace
}  // namespace lambent::test
