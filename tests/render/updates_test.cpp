// A renderer follows a scene's changes, and what it drew before leaves no trace.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/rendering.h"

namespace lambent::test {
namespace {

// Makes one random change at each step, and the same ones for the same seed.
class Editor {
public:
    explicit Editor(unsigned seed) : random_(seed) {
        scene.add("sun", Light{.intensity = 3}, shining_along({1, -2, -1}));
    }

    void step() {
        if (entities_.size() < 3 || below(4) == 0) {
            entities_.push_back(
                scene.add("", Shape{.kind = static_cast<ShapeKind>(below(6)), .segments = 8}, place(), paint()));
            return;
        }
        const Entity entity = entities_[below(entities_.size())];
        switch (below(6)) {
            case 0: scene.set(entity, place()); break;
            case 1: scene.set(entity, paint()); break;
            case 2: scene.set(entity, Visibility{below(2) == 0}); break;
            case 3: scene.edit<Shape>(entity).radius = between(0.2f, 0.7f); break;
            case 4: {
                std::vector<Instance>& items = scene.edit<Instances>(entity).items;
                items.resize(below(70));
                for (Instance& item : items) item = {.translation = place().translation, .scale = Vec3(0.3f)};
                break;
            }
            default: scene.destroy(entity); std::erase(entities_, entity);
        }
    }

    Scene scene = dark_scene();

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
    Transform place() {
        return {.translation = {between(-2, 2), between(-2, 2), between(-2, 2)}, .scale = {below(3) ? 1 : -1, 1, 1}};
    }
    Material paint() {
        return {.base_color = {between(0, 1), between(0, 1), between(0, 1)}, .double_sided = below(2) == 0};
    }

    std::mt19937 random_;
    std::vector<Entity> entities_;
};

TEST(Updates, AnEditedSceneLooksAsIfItWereNew) {
    const Viewpoint view = view_from({1, 2, 8}, {0, 0, 0});
    for (const unsigned seed : {1u, 2u, 3u}) {
        Editor followed(seed);
        Editor fresh(seed);
        Image image;
        for (int step = 0; step < 40; ++step) {
            followed.step();
            fresh.step();
            image = picture_of(followed.scene, view);
        }
        EXPECT_GT(std::ranges::count(image.pixels, 255, &Rgba8::a), 10);
        EXPECT_EQ(image.pixels, picture_of(fresh.scene, view).pixels) << "seed " << seed;
    }
}

TEST(Updates, TwoRunsGiveTheSameBytes) {
    Editor editor(4);
    for (int step = 0; step < 40; ++step) editor.step();
    editor.scene.settings.antialiasing = Antialiasing::automatic;
    editor.scene.settings.samples = 4;
    const Viewpoint view = view_from({1, 2, 8}, {0, 0, 0});
    const HdrImage first = radiance_of(editor.scene, view);
    EXPECT_GT(std::ranges::count(first.pixels, 1.0f, &Vec4::a), 10);

    renderer().render(editor.scene,
                      {.size = {32, 32}, .viewpoint = view_from({-8, 0, 0}, {0, 0, 0}), .in_motion = true});
    EXPECT_EQ(first.pixels, radiance_of(editor.scene, view).pixels);
    Renderer other;
    EXPECT_EQ(
        first.pixels,
        other.render(editor.scene, {.size = {32, 32}, .viewpoint = view, .output = Output::linear}).radiance.pixels);
}

TEST(Updates, AnInstanceHasItsOwnColourAndRegion) {
    Image stripes({2, 1});
    stripes.pixels = {{255, 255, 255, 255}, {0, 0, 255, 255}};
    Scene scene = dark_scene();
    const Entity tiles = scene.add(
        "tiles", Shape{.kind = ShapeKind::plane},
        Material{.unlit = true, .base_color_texture = {.image = make_asset(stripes), .magnify = Filter::nearest}},
        Instances{{{.translation = {-0.5, 0, 0}, .color = {1, 0.5f, 0, 1}, .region = {0, 0, 0.5f, 1}},
                   {.translation = {0.5, 0, 0}, .region = {0.5f, 0, 0.5f, 1}}}});
    HdrImage image = radiance_of(scene, view_from_above(2));
    EXPECT_EQ(image.at(13, 16), Vec4(1, 0.5f, 0, 1));
    EXPECT_EQ(image.at(18, 16), Vec4(0, 0, 1, 1));

    scene.edit<Instances>(tiles).items[0].color = {0, 1, 0, 1};
    image = radiance_of(scene, view_from_above(2));
    EXPECT_EQ(image.at(13, 16), Vec4(0, 1, 0, 1));
}

TEST(Updates, ASceneAtRestUploadsNothingAndTakesNoMoreMemory) {
    Editor editor(5);
    for (int step = 0; step < 40; ++step) editor.step();
    const auto next_frame = [&] {
        return renderer().render(editor.scene, {.size = {32, 32}, .in_motion = true, .draws_graph = true});
    };
    const auto uploads = [](const Frame& frame) {
        return std::ranges::count_if(frame.stats.passes,
                                     [](const auto& pass) { return pass.name == "upload" && pass.queue != "host"; });
    };
    EXPECT_GT(uploads(next_frame()), 0);
    for (int frame = 0; frame < 10; ++frame) next_frame();
    const std::size_t bytes = next_frame().stats.device_bytes;
    for (int frame = 0; frame < 30; ++frame) EXPECT_EQ(uploads(next_frame()), 0);
    EXPECT_LE(next_frame().stats.device_bytes, bytes);
}

TEST(Statistics, CountWhatIsSubmittedAndWhatIsInView) {
    Scene scene = dark_scene();
    scene.settings.shadows.enabled = false;
    scene.add("boxes", Shape{},
              Instances{{{.translation = {-1, 0, 0}}, {.translation = {1, 0, 0}}, {.translation = {50, 0, 0}}}});
    scene.add("pane", Shape{.kind = ShapeKind::plane}, Material{.alpha = 0.5f, .alpha_mode = AlphaMode::blend});
    scene.add("near", Light{.kind = LightKind::point, .range = 1});
    scene.add("far", Light{.kind = LightKind::point, .range = 1}, Transform{{50, 0, 0}});
    const FrameStats stats =
        renderer().render(scene, {.size = {32, 32}, .viewpoint = view_from_above(4), .times_passes = true}).stats;
    EXPECT_EQ(std::pair(stats.objects.submitted, stats.objects.in_view), std::pair(4uz, 3uz));
    EXPECT_EQ(std::pair(stats.triangles.submitted, stats.triangles.in_view), std::pair(38uz, 26uz));
    EXPECT_EQ(std::pair(stats.lights.submitted, stats.lights.in_view), std::pair(2uz, 1uz));
    EXPECT_EQ(std::tuple(stats.batches, stats.draws, stats.instances), std::tuple(2uz, 2uz, 3uz));
    EXPECT_TRUE(
        std::ranges::any_of(stats.passes, [](const auto& pass) { return pass.name == "opaque" && pass.gpu_ms > 0; }));
}

}  // namespace
}  // namespace lambent::test
