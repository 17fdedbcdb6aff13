// What a caller can ask of a Renderer, beside a picture.
#include <stop_token>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

class Requests : public testing::Test {
protected:
    Scene scene = dark_scene();
    Entity floor = scene.add("floor", square_of(4.0f), flat(Vec3(0.25f)));
    Entity boxes = scene.add("boxes", Shape{.size = Vec3(1.0f)}, flat(Vec3(0.25f)),
                             Instances{{{.translation = {-1, 0.5, 0}}, {.translation = {1, 1.5, 0}}}});
    RenderOptions options{.size = {32, 32}, .viewpoint = view_from_above(8.0f), .output = Output::linear};
};

TEST_F(Requests, SettingsForOneRenderLeaveTheScenesAlone) {
    options.settings.emplace(scene.settings).exposure.ev = 1.0f;
    EXPECT_NEAR(renderer().render(scene, options).radiance.at(16, 16).g, 0.5f, 1e-3f);
    options.settings.reset();
    EXPECT_NEAR(renderer().render(scene, options).radiance.at(16, 16).g, 0.25f, 1e-3f);
    options.settings.emplace().samples = 0;
    EXPECT_TRUE(refuses([&] { renderer().render(scene, options); }, {"samples"}));
}

TEST_F(Requests, AFrameSaysWhatWasOverruled) {
    scene.settings.render_scale = 0.5f;
    const std::vector<Overrule> overruled = renderer().render(scene, options).overruled;
    ASSERT_EQ(overruled.size(), 1u);
    EXPECT_EQ(overruled[0].key, "render_scale");
    EXPECT_EQ(overruled[0].used, "1");
}

TEST_F(Requests, ACancelledRenderLeavesTheRendererFitForUse) {
    scene.settings.antialiasing = Antialiasing::taa;  // so that each sample is a frame
    const HdrImage whole = renderer().render(scene, options).radiance;
    std::stop_source source;
    int samples = 0;
    RenderOptions stopped = options;
    stopped.stop = source.get_token();
    stopped.on_progress = [&](float) {
        if (++samples == 3) source.request_stop();
    };
    EXPECT_TRUE(refuses([&] { renderer().render(scene, stopped); }, {"cancelled"}));
    EXPECT_EQ(samples, 3);

    // Nor is a change lost that only a cancelled render saw.
    scene.set(floor, flat(Vec3(0.5f)));
    EXPECT_TRUE(refuses([&] { renderer().render(scene, stopped); }, {"cancelled"}));
    EXPECT_NEAR(renderer().render(scene, options).radiance.at(16, 16).g, 0.5f, 1e-3f);
    scene.set(floor, flat(Vec3(0.25f)));
    EXPECT_EQ(renderer().render(scene, options).radiance.pixels, whole.pixels);
}

TEST_F(Requests, APickFindsTheCopyUnderAPixel) {
    const Pick pick = renderer().pick(scene, {20, 16}, options);
    EXPECT_EQ(pick.entity, boxes);
    EXPECT_EQ(pick.copy, 1u);
    EXPECT_TRUE(near(pick.point, {1, 2, 0}, 1e-3));
    EXPECT_FALSE(renderer().pick(scene, {1, 1}, options).entity);
}

TEST_F(Requests, RaysFindTheNearestSurfaceAsItMoves) {
    const SceneRay rays[] = {{{-5, 0.5, 0.1}, {2, 0, 0}},
                             {{0.1, -3, 1}, {0, 1, 0}},
                             {{0.1, -3, 1}, {0, 1, 0}, 2.0f},
                             {{0, 9, 0}, {0, 1, 0}}};
    for (const double shift : {0.0, 0.25}) {
        scene.set(boxes, Transform{{shift, 0, 0}});
        const std::vector<SceneHit> hits = renderer().cast(scene, rays);
        ASSERT_EQ(hits.size(), 4u);
        EXPECT_EQ(hits[0].entity, boxes);
        EXPECT_EQ(hits[0].copy, 0u);
        EXPECT_NEAR(hits[0].distance, 3.5 + shift, 1e-4);
        EXPECT_TRUE(near(hits[0].point, {shift - 1.5, 0.5, 0.1}, 1e-4));
        EXPECT_TRUE(near(hits[0].normal, {-1, 0, 0}, 1e-3));
        EXPECT_EQ(hits[1].entity, floor);
        EXPECT_TRUE(near(hits[1].normal, {0, -1, 0}, 1e-3));
        EXPECT_FALSE(hits[2].entity);
        EXPECT_FALSE(hits[3].entity);
    }
    EXPECT_TRUE(renderer().cast(scene, {}).empty());
}

// Everything starts behind the camera, or too far off to be seen.
TEST(Pipelines, MovingTheCameraCompilesNothing) {
    Scene scene;
    scene.settings.shadows.local = true;
    scene.add("floor", square_of(100.0f));
    scene.add("sun", Light{}, shining_along({1, -2, -1}));
    const auto at = [](double x) { return Transform{{x, 0.6, 20}}; };
    scene.add("glass", Shape{}, at(-3), Material{.transmission = 1.0f, .thickness = 0.1f});
    scene.add("veil", Shape{}, at(-1.5), Material{.alpha = 0.5f, .alpha_mode = AlphaMode::blend});
    scene.add("leaf", Shape{}, at(0), Material{.alpha_mode = AlphaMode::mask, .double_sided = true});
    scene.add("mirror", square_of(1.0f), upright_at({1.5, 0.6, 26}), Mirror{}, chrome);
    scene.add("lamp", Light{.kind = LightKind::point, .range = 3}, at(1.5));
    scene.add("sparks", Emitter{}, at(3));
    scene.advance(1.0);

    Renderer own({.validate = true});
    const auto pipelines_for = [&](const DVec3& eye, const DVec3& target) {
        return own.render(scene, {.size = {48, 32}, .viewpoint = view_from(eye, target), .in_motion = true})
            .stats.pipelines_made;
    };
    EXPECT_GT(pipelines_for({0, 2, 0}, {0, 0, -10}), 0u);
    pipelines_for({0, 2, 0.1}, {0, 0, -10});  // TAA's second frame is its first with a history
    EXPECT_EQ(pipelines_for({0, 2, 10}, {0, 0, 20}), 0u);
    EXPECT_EQ(pipelines_for({0, 2, 30}, {0, 0, 20}), 0u);
    EXPECT_EQ(pipelines_for({-3, 1, 17}, {-3, 0.6, 20}), 0u);
    EXPECT_EQ(pipelines_for({0, 2, 0}, {0, 20, -1}), 0u);
}

}  // namespace
}  // namespace lambent::test
