// What a frame asks of a discrete GPU, as the mock driver counts it.
#include <dlfcn.h>

#include <random>

#include "mock_gpu/counts.h"
#include "render/base/built_in_shaders.h"
#include "render/base/screen.h"
#include "render/frame/device_renderer.h"
#include "support/checks.h"
#include "support/environment.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// As a window does, it takes the picture and reads nothing back.
class Screen final : public Display {
public:
    void add(FrameGraph& graph, ImageId picture) override { add_kept_copy(graph, picture, image_); }
    bool interrupts() override { return false; }

private:
    Kept<gpu::Image> image_;
};

class MockGpu : public testing::Test {
protected:
    static std::unique_ptr<DeviceRenderer> open(const char* flavour = "") {
        const Environment chosen{{"VK_DRIVER_FILES", LAMBENT_MOCK_GPU ".json"},
                                 {"LAMBENT_MOCK_GPU", flavour},
                                 {"LAMBENT_BASELINE", nullptr}};
        return std::make_unique<DeviceRenderer>(
            gpu::open_device({.wanted = {.validate = true, .backend = "vulkan"}, .shaders = built_in_shaders()}));
    }

    static MockCounts counts_of(const std::function<void()>& work) {
        auto& counts = *static_cast<MockCounts*>(dlsym(dlopen(LAMBENT_MOCK_GPU, RTLD_NOW), "lambent_mock_counts"));
        counts = {};
        work();
        return counts;
    }

    static Scene lit_box() {
        Scene scene = dark_scene();
        scene.add("floor", square_of(4.0f));
        scene.add("box", Shape{}, Transform{{0, 0.5, 0}});
        scene.add("sun", Light{}, shining_along({1, -2, -1}));
        scene.settings.exposure.mode = ExposureMode::manual;
        return scene;
    }

    const Viewpoint view = view_from({2, 3, 4}, {0, 0, 0});
};

TEST_F(MockGpu, ASteadyFrameAllocatesNothingAndWaitsForNothing) {
    const auto drawer = open();
    Screen screen;
    for (const char* name : {"hall", "cutaway", "hud"}) {
        SCOPED_TRACE(name);
        Scene scene = load_scene(std::filesystem::path(LAMBENT_EXAMPLES) / (name + std::string(".scene.json")));
        scene.settings.shadows.resolution = 256;
        RenderOptions options{
            .size = {96, 54}, .viewpoint = viewpoint_of(scene, {96, 54}), .in_motion = true, .holds_exposure = true};
        const auto play = [&](int frames) {
            for (int frame = 0; frame < frames; ++frame) {
                scene.advance(1.0 / 60.0);
                options.viewpoint->pose.translation.x += 0.002;
                drawer->render(scene, options, &screen);
            }
        };
        play(12);
        const MockCounts counts = counts_of([&] { play(10); });
        EXPECT_EQ(counts.allocations, 0u);
        EXPECT_EQ(counts.stalls, 0u);
        EXPECT_LE(counts.submits, 3 * 10u);
        EXPECT_EQ(counts.timestamps, 0u);
        EXPECT_EQ(counts.host_reads, 0u);
    }
}

TEST_F(MockGpu, AStillWaitsOnlyForItsPictureAndMayLeaveThatForLater) {
    const auto drawer = open();
    Scene scene = lit_box();
    scene.settings.antialiasing = Antialiasing::automatic;
    const RenderOptions options{.size = {32, 32}, .viewpoint = view};
    const Image first = drawer->render(scene, options).image;
    EXPECT_EQ(counts_of([&] { drawer->render(scene, options); }).stalls, 1u);

    Completion later;
    Frame frame;
    const MockCounts counts = counts_of([&] {
        frame = drawer->render(scene, options, nullptr, &later);
        scene.edit<Light>(scene.find("sun")).intensity = 0.1f;
        Completion next;
        drawer->render(scene, options, nullptr, &next);
        later(frame);
    });
    EXPECT_EQ(counts.stalls, 0u);
    EXPECT_EQ(frame.image.pixels, first.pixels);
}

// Many lamps give the ground a long loop, and a large picture has more paths in a round than one submit may.
TEST_F(MockGpu, LongWorkIsCutIntoSubmitsAndKeepsItsBytes) {
    const auto drawer = open();
    const Environment own{{"VK_DRIVER_FILES", nullptr}, {"LAMBENT_BASELINE", nullptr}};
    Renderer whole({.device = "cpu", .backend = "vulkan"});
    Scene scene = lit_box();
    scene.settings.rays.backend = RayBackend::bvh;
    const auto compare = [&](Size size, std::string_view pass) {
        const RenderOptions options{.size = size, .viewpoint = view, .output = Output::linear, .cut = true};
        const Frame frame = drawer->render(scene, options);
        const Frame uncut = whole.render(scene, options);
        const auto count = [&](const Frame& of) {
            return std::ranges::count(of.stats.passes, pass, &FrameStats::Pass::name);
        };
        EXPECT_GT(count(frame), count(uncut));
        EXPECT_TRUE(frame.radiance.pixels == uncut.radiance.pixels) << pass;
    };

    scene.settings.samples = 8;
    scene.settings.path_tracing = {.enabled = true, .noise = 0.0f, .bounces = 1};
    compare({320, 256}, "paths");

    scene.settings.path_tracing.enabled = scene.settings.shadows.local = false;
    scene.settings.ground.enabled = true;
    scene.destroy(scene.find("floor"));
    for (int lamp = 0; lamp < 300; ++lamp)
        scene.add("", Light{.kind = LightKind::point}, Transform{{0.01 * lamp, 3, 0}});
    compare({8, 8}, "ground");
}

TEST_F(MockGpu, RigidMeshesAreCompactedOnceTheyAreBuilt) {
    const auto drawer = open();
    Scene scene = lit_box();
    const SceneRay ray{{0.1, 5, 0.2}, {0, -1, 0}};
    const auto cast = [&] { EXPECT_NEAR(drawer->cast(scene, {&ray, 1})[0].distance, 4.0f, 1e-4f); };
    cast();
    EXPECT_EQ(counts_of(cast).compactions, 2u);
    EXPECT_EQ(counts_of(cast).compactions, 0u);
}

TEST_F(MockGpu, OneForDataCentresRunsScreenPassesAsCompute) {
    Scene scene = lit_box();
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.settings.samples = 3;
    scene.settings.ssao.enabled = scene.settings.bloom.enabled = scene.settings.depth_of_field.enabled = true;
    for (const bool in_motion : {false, true}) {
        const RenderOptions options{.size = {37, 29}, .viewpoint = view, .in_motion = in_motion};
        Image drawn;
        Image computed;
        const std::size_t draws = counts_of([&] { drawn = open()->render(scene, options).image; }).draws;
        EXPECT_LT(counts_of([&] { computed = open("data-centre")->render(scene, options).image; }).draws, draws / 3);
        for (std::size_t i = 0; i < drawn.pixels.size(); ++i)
            ASSERT_TRUE(near(Vec4(computed.pixels[i]), DVec4(drawn.pixels[i]), 1.0)) << i;
    }
}

TEST_F(MockGpu, HoldsACompressedTextureCompressedUnlessThatWouldSpoilIt) {
    const auto drawer = open();
    std::mt19937 random(2);
    for (const bool is_noise : {false, true}) {
        Image image({18, 18});
        image.is_compressible = true;
        for (std::size_t i = 0; i < image.pixels.size(); ++i)
            image.pixels[i] =
                is_noise ? Rgba8(random(), random(), random(), 255) : Rgba8(14 * (i % 18), 200, 5 * (i % 18), 255);
        Scene scene = dark_scene();
        scene.settings.tonemap = Tonemap::none;
        scene.settings.anisotropy = 1;
        scene.add("", square_of(1.0f), Material{.unlit = true, .base_color_texture = {make_asset(image)}});
        Image shown;
        const MockCounts counts = counts_of(
            [&] { shown = drawer->render(scene, {.size = {18, 18}, .viewpoint = view_from_above(1.0f)}).image; });
        EXPECT_EQ(counts.compressed_images, is_noise ? 0u : 1u);
        for (std::size_t i = 0; i < shown.pixels.size(); ++i)
            ASSERT_TRUE(near(Vec4(shown.pixels[i]), DVec4(image.pixels[i]), 3.0)) << i;
    }
}

TEST_F(MockGpu, ThatCannotDrawIsPassedOverWithAWarning) {
    const Environment both{{"LAMBENT_BACKEND", nullptr},
                           {"VK_DRIVER_FILES", nullptr},
                           {"VK_ADD_DRIVER_FILES", LAMBENT_MOCK_GPU ".json"},
                           {"LAMBENT_MOCK_GPU", "old"}};
    if (!list_devices().front().is_cpu) GTEST_SKIP() << "a real GPU is taken first";
    const Warnings warnings;
    EXPECT_TRUE(Renderer().device().is_cpu);
    EXPECT_TRUE(mentions(warnings.text(), {"Mock GPU", "lacks Vulkan 1.3"}));
}

}  // namespace
}  // namespace lambent::test
