#include <glm/gtc/constants.hpp>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// The least gap between the scene and an edge of the picture, as a share of that side.
double least_gap(Scene& scene, const Viewpoint& viewpoint, Size size) {
    const SeenObject seen =
        renderer().render(scene, {size, viewpoint, Output::none, {Channel::id}}).channels.objects.at(0);
    const Vec2 whole(size.width, size.height);
    const Vec2 low = Vec2(seen.corner) / whole;
    const Vec2 high = 1.0f - low - Vec2(seen.size.width, seen.size.height) / whole;
    return std::min({low.x, low.y, high.x, high.y});
}

TEST(Framing, LeavesThePaddingFromTheAnglesGiven) {
    Scene scene = dark_scene();
    scene.add("ring", Transform{{7, 2, -3}, DQuat(DVec3(0.5, 0.0, 0.3)), {3, 1, 1}}, Shape{.kind = ShapeKind::torus});
    for (const Size size : {Size{200, 100}, Size{100, 200}}) {
        for (const double padding : {0.05, 0.25}) {
            const Viewpoint view = frame_scene(scene, size, {90.0, 30.0, padding});
            EXPECT_TRUE(near(view.pose.rotation * DVec3(0, 0, 1), {std::sqrt(0.75), 0.5, 0.0}));
            EXPECT_NEAR(least_gap(scene, view, size), padding, 0.01);
        }
    }
}

TEST(Framing, AllRoundFitsAtEveryAzimuthAndTouchesAtOne) {
    Scene scene = dark_scene();
    scene.add("plank", Shape{.size = {4.0f, 0.5f, 1.0f}});
    double least = 1.0;
    for (int azimuth = 0; azimuth < 180; azimuth += 10) {
        const Viewpoint view =
            frame_scene(scene, {100, 100}, {.azimuth = 1.0 * azimuth, .padding = 0.1, .all_round = true});
        least = std::min(least, least_gap(scene, view, {100, 100}));
    }
    EXPECT_NEAR(least, 0.1, 0.011);
}

Scene ball_on_ground(Scene scene) {
    scene.settings.ground = {.enabled = true, .opacity = 1.0f, .fade = 0.0f};
    scene.add("ball", Transform{.translation = {0.0, 3.0, 0.0}}, Shape{.kind = ShapeKind::sphere, .radius = 1.0f});
    return scene;
}

// A ball of radius r, with its middle h above a point and d from it, hides r^2 h / d^3 of its sky.
TEST(Ground, LosesTheShareOfTheSkyThatABallHides) {
    for (const bool traces_paths : {false, true}) {
        Scene scene = ball_on_ground(furnace_scene(0.5f));
        scene.settings.path_tracing.enabled = traces_paths;
        const HdrImage image = radiance_of(scene, view_from_above(6.0f), {120, 120});
        for (const double from_foot : {1.3, 1.8, 2.5}) {
            Vec4 mean(0.0f);
            for (int i = 0; i < 32; ++i) {
                const double angle = glm::two_pi<double>() * i / 32;
                const glm::uvec2 pixel(60.0 + 20.0 * from_foot * glm::dvec2(std::cos(angle), std::sin(angle)));
                mean += image.at(pixel.x, pixel.y) / 32.0f;
            }
            EXPECT_TRUE(near(mean, {0, 0, 0, std::pow(1 + from_foot * from_foot, -1.5)}, 0.012)) << from_foot;
        }
    }
}

TEST(Ground, CatchesASunsShadowAndLeavesAColourElsewhereExactly) {
    Scene scene = ball_on_ground(dark_scene());
    scene.settings.ground = {.enabled = true, .fixed = true, .height = 1.0, .opacity = 0.5f, .fade = 0.0f};
    scene.settings.background = {BackgroundMode::color, Vec3(200, 100, 40) / 255.0f};
    scene.add("sun", shining_along({1, -1, 0}), Light{});
    // The shadow is an ellipse about x = 2, whose half axes are the root of 2 and 1.
    const Image image = picture_of(scene, view_from_above(8.0f), {80, 80});
    for (const glm::uvec2 inside : {glm::uvec2(72, 40), glm::uvec2(60, 48)})
        EXPECT_EQ(image.at(inside.x, inside.y), Rgba8(146, 71, 26, 255)) << "half the light";
    for (const glm::uvec2 outside : {glm::uvec2(75, 40), glm::uvec2(60, 51)})
        EXPECT_EQ(image.at(outside.x, outside.y), Rgba8(200, 100, 40, 255));
}

// An edge halfway up hides a share of the panel that grows evenly across the ground.
TEST(Ground, CatchesTheShadowsOfAreaLightsAndGlowingMeshes) {
    for (const bool is_mesh : {false, true}) {
        Scene scene = dark_scene();
        scene.settings.ground = {.enabled = true, .fixed = true, .opacity = 1.0f, .fade = 0.0f};
        Viewpoint below_roof = view_from_above(8.0f);
        below_roof.pose.translation.y = 5.0;
        scene.add("roof", square_of(40), Transform{{-20, 50, 0}});
        is_mesh ? scene.add("panel", square_of(4), Material{.emissive = Vec3(1.0f), .double_sided = true},
                            Transform{{0, 100, 0}})
                : scene.add("panel", Light{.kind = LightKind::rectangle, .intensity = 500, .size = Vec2(4.0f)},
                            look_at({0, 100, 0}, {0, 0, 1e-6}));
        const HdrImage image = radiance_of(scene, below_roof, {64, 64});
        for (const int column : {4, 24, 32, 40, 60}) {
            float mean = 0.0f;
            for (int row = 0; row < 64; ++row) mean += image.at(column, row).a / 64;
            EXPECT_NEAR(mean, std::clamp(0.5 - (column + 0.5 - 32) / 32, 0.0, 1.0), 0.03) << is_mesh << " " << column;
        }
    }
}

TEST(Ground, MirrorsWhatStandsOnIt) {
    Scene scene = dark_scene();
    scene.settings.ground = {.enabled = true, .fixed = true, .fade = 0.0f, .reflection = 0.25f, .roughness = 0.0f};
    scene.add("ball", Transform{{0.5, 1.0, 0.0}}, Shape{.kind = ShapeKind::sphere, .radius = 0.4f}, flat({1, 0, 0}));
    const Viewpoint view = view_from({0, 1.5, 6}, {0, 0, 0});
    const HdrImage image = radiance_of(scene, view, {96, 96});
    const glm::uvec2 mirrored(pixel_of({0.5, -1.0, 0.0}, view, image.size));
    EXPECT_TRUE(near(image.at(mirrored.x, mirrored.y), {0.25, 0, 0, 0.25}, 0.002));
    EXPECT_EQ(image.at(96 - mirrored.x - 4, mirrored.y), Vec4(0.0f));
}

TEST(Framing, AHeightGivesEveryModelOneScale) {
    for (const float radius : {0.1f, 0.4f}) {
        Scene scene = dark_scene();
        scene.add("ball", Transform{{3, 1, 2}}, Shape{.kind = ShapeKind::sphere, .radius = radius});
        scene.add("panel", Light{.kind = LightKind::rectangle, .size = Vec2(50.0f), .visible = true},
                  Transform{{0, 0, 90}});
        EXPECT_NEAR(least_gap(scene, frame_scene(scene, {200, 200}, {.height = 2.0}), {200, 200}), 0.5 - radius / 2,
                    0.008);
    }
}

TEST(Studio, WhiteGreyAndBlackStandOutFromItsBackdropAndRestOnItsFloor) {
    for (const float albedo : {0.9f, 0.4f, 0.02f}) {
        Scene scene;
        scene.add("ball", Shape{.kind = ShapeKind::sphere}, Material{.base_color = Vec3(albedo)});
        const Viewpoint view = frame_scene(scene, {48, 48}, {.padding = 0.2});
        const Image image = picture_of(scene, view, {48, 48});
        EXPECT_GT(distance(Vec3(image.at(21, 19)), Vec3(image.at(3, 19))), 25.0f) << albedo;
        EXPECT_LT(image.at(25, 39).g, image.at(2, 39).g - 15) << "its shadow";
    }
}

TEST(Seed, ChoosesTheNoiseAndRepeatsIt) {
    Scene scene = ball_on_ground(furnace_scene(0.5f));
    const auto with_seed = [&](int seed) {
        scene.settings.seed = seed;
        return radiance_of(scene, view_from_above(6.0f)).pixels;
    };
    EXPECT_EQ(with_seed(1), with_seed(1));
    EXPECT_NE(with_seed(1), with_seed(2));
}

}  // namespace
}  // namespace lambent::test
