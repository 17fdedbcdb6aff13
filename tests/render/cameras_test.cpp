// Panoramas, stereo pairs and shutters.
#include <numbers>
#include <random>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr double pi = std::numbers::pi;

// Of a direction in the camera's own space, by the textbook.
glm::dvec2 projected(const DVec3& way, const Camera& camera, Size size) {
    const glm::dvec2 whole(size.width, size.height);
    if (camera.projection == Projection::equirectangular)
        return whole * glm::dvec2(0.5 + std::atan2(way.x, -way.z) / (2 * pi), std::acos(way.y) / pi);
    return 0.5 * whole +
           whole.y * std::acos(-way.z) / glm::radians(camera.fisheye_fov) * normalize(glm::dvec2(way.x, -way.y));
}

TEST(Panorama, PutsAMarkerWhereItsProjectionSays) {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> any(-1.0, 1.0);
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    const Entity marker = scene.add("marker", Shape{.kind = ShapeKind::sphere, .radius = 0.3f}, flat({1, 0, 0}));
    const Transform pose = look_at({1, 2, 3}, {3, 1, 0});
    for (const Camera& camera : {Camera{.projection = Projection::equirectangular},
                                 Camera{.projection = Projection::fisheye, .fisheye_fov = 260}}) {
        for (int trial = 0; trial < 8; ++trial) {
            // The first lies where three faces meet.
            const double turn = trial == 0 ? pi / 4 : 1.9 * any(random);
            const DVec3 way =
                normalize(DVec3(std::sin(turn), trial == 0 ? std::sqrt(0.5) : 0.7 * any(random), -std::cos(turn)));
            scene.set(marker, Transform{pose.translation + pose.rotation * (5.0 * way)});
            scene.settings.path_tracing.enabled = trial == 1;
            const Frame frame =
                renderer().render(scene, {{192, 96}, Viewpoint{pose, camera}, Output::linear, {Channel::depth}});
            const glm::dvec2 expected = projected(way, camera, {192, 96});
            EXPECT_TRUE(near(centroid_of(frame.radiance, 0), expected, 0.15)) << trial;
            EXPECT_NEAR(frame.channels.depth.at(expected.x, expected.y), 4.73, 0.06) << trial;
            EXPECT_EQ(renderer().pick(scene, expected, {{192, 96}, Viewpoint{pose, camera}}).entity, marker);
        }
    }
}

TEST(Panorama, HasNoSeamsWholeOrInTiles) {
    Scene scene = dark_scene();
    Material walls = flat(Vec3(0.5f));
    walls.double_sided = true;
    scene.add("room", Shape{.size = {2, 3, 4}}, walls);
    for (const int tile_size : {0, 64}) {
        scene.settings.tile_size = tile_size;
        for (const Vec4& pixel :
             radiance_of(scene, {{}, {.projection = Projection::equirectangular}}, {256, 128}).pixels)
            ASSERT_TRUE(near(pixel, {0.5, 0.5, 0.5, 1}, 0.003)) << tile_size;
    }
    const HdrImage circle = radiance_of(scene, {{}, {.projection = Projection::fisheye}}, {64, 48});
    EXPECT_EQ(circle.at(6, 24), Vec4(0.0f));
    EXPECT_NEAR(circle.at(9, 24).a, 1.0f, 0.003f);
}

TEST(StereoPair, HasTheDisparityOfItsBaseline) {
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.add("marker", Shape{.kind = ShapeKind::sphere, .radius = 0.1f}, flat({1, 0, 0}));
    const Viewpoint middle = view_from({0, 0, 2}, {0, 0, 0}, {.fov = 90});
    for (const double convergence : {0.0, 2.0, 4.0}) {
        const auto [left, right] = stereo_pair(middle, {64, 64}, 0.5, convergence);
        const Vec2 disparity =
            centroid_of(radiance_of(scene, left, {64, 64}), 0) - centroid_of(radiance_of(scene, right, {64, 64}), 0);
        EXPECT_TRUE(near(disparity, {32 * 0.5 * (1 / 2.0 - (convergence > 0 ? 1 / convergence : 0.0)), 0}, 0.1));
    }
}

// The camera passes a white half plane by 16 pixels, whose edge becomes an even ramp.
TEST(Shutter, SmearsAStillEvenlyAndLeavesTheSceneAsItWas) {
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.add("card", square_of(8), flat(Vec3(1.0f)), Transform{{4, 0, 0}});
    scene.advance(0.3);
    RenderOptions options{.size = {64, 8}, .viewpoint = view_from_above(0.5f), .output = Output::linear};
    options.viewpoint->camera.shutter = 0.1f;
    options.closing_pose = options.viewpoint->pose;
    options.closing_pose->translation.x += 1.0;
    for (const Quality quality : {Quality::fast, Quality::high}) {
        apply_quality(scene.settings, quality);
        scene.settings.denoiser = Denoising::automatic;
        const HdrImage image = renderer().render(scene, options).radiance;
        for (const int column : {12, 20, 24, 28, 36})
            EXPECT_NEAR(image.at(column, 4).a, std::clamp((column + 0.5 - 16) / 16, 0.0, 1.0), 0.03) << column;
        EXPECT_EQ(scene.time(), 0.3);
    }
}

TEST(Shutter, SmearsAFrameInMotionByItsShareOfTheStep) {
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    const Entity card = scene.add("card", square_of(16), flat(Vec3(1.0f)));
    RenderOptions options{
        .size = {64, 16}, .viewpoint = view_from_above(1.0f), .output = Output::linear, .in_motion = true};
    options.viewpoint->camera.shutter = 0.05f;
    HdrImage image;
    for (const double edge : {6.0, 4.0, 2.0, 0.0}) {
        scene.advance(0.1);
        scene.set(card, Transform{{8 + edge, 0, 0}});
        image = renderer().render(scene, options).radiance;
    }
    for (const int column : {20, 28, 36, 44}) {
        float mean = 0.0f;
        for (int row = 0; row < 16; ++row) mean += image.at(column, row).g / 16;
        EXPECT_NEAR(mean, std::clamp((column + 0.5 - 24) / 16, 0.0, 1.0), 0.08) << column;
    }
}

}  // namespace
}  // namespace lambent::test
