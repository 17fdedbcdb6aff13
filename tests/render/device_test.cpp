// Frames on devices that are not as the tests' own is: with three queues, failing, or absent.
#include <gtest/gtest.h>

#include "render/base/built_in_shaders.h"
#include "render/frame/device_renderer.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

using namespace gpu;

// It has three queues, and refuses work or memory when it is told to.
class UnreliableDevice : public Device {
public:
    int submits_left = std::numeric_limits<int>::max();
    int allocations_left = std::numeric_limits<int>::max();

    Ticket submit(const std::shared_ptr<CommandList>& commands, std::span<const Ticket> waits) override {
        if (submits_left-- <= 0) throw Error("refused", Error::Kind::device);
        return real_->submit(commands, waits);
    }

    const Capabilities& capabilities() const override { return real_->capabilities(); }
    std::uint64_t allocated_bytes() const override { return real_->allocated_bytes(); }
    std::size_t pipelines_made() const override { return real_->pipelines_made(); }
    std::shared_ptr<Buffer> create_buffer(std::uint64_t bytes, Heap heap, std::shared_ptr<Memory> in) override {
        if (!in) take_memory();
        return real_->create_buffer(bytes, heap, in);
    }
    std::shared_ptr<gpu::Image> create_image(const ImageDesc& desc, std::shared_ptr<Memory> in) override {
        if (!in) take_memory();
        return real_->create_image(desc, in);
    }
    std::shared_ptr<TextureTable> create_texture_table(std::span<const ImageView> textures) override {
        return real_->create_texture_table(textures);
    }
    Acceleration create_acceleration(const AccelerationDesc& desc) override { return real_->create_acceleration(desc); }
    std::shared_ptr<ShaderSet> create_shader_set(ShaderSet::Source source) override {
        return real_->create_shader_set(source);
    }
    void prepare(std::span<const PipelineDesc> pipelines) override { real_->prepare(pipelines); }
    MemoryNeeds needs_of_buffer(std::uint64_t bytes) const override { return real_->needs_of_buffer(bytes); }
    MemoryNeeds needs_of_image(const ImageDesc& desc) const override { return real_->needs_of_image(desc); }
    std::shared_ptr<Memory> allocate(const MemoryNeeds& needs) override {
        take_memory();
        return real_->allocate(needs);
    }
    std::shared_ptr<CommandList> begin(Queue queue) override { return real_->begin(queue); }
    void wait(Ticket ticket) override { real_->wait(ticket); }
    bool is_done(Ticket ticket) override { return real_->is_done(ticket); }
    Acceleration create_compacted(const Buffer& built) override { return real_->create_compacted(built); }
    bool runs_as_compute(std::string_view shader, Format format) override {
        return real_->runs_as_compute(shader, format);
    }
    std::unique_ptr<Device> share() override { return real_->share(); }
    void finish() override { real_->finish(); }
    std::shared_ptr<Swapchain> create_swapchain() override { return real_->create_swapchain(); }

private:
    void take_memory() {
        if (allocations_left-- <= 0) throw Error("out of memory", Error::Kind::device);
    }

    std::unique_ptr<Device> real_ =
        open_device({.wanted = {.validate = true}, .shaders = built_in_shaders(), .splits_queue = true});
};

Scene crowd() {
    Scene scene = dark_scene();
    scene.settings.exposure.mode = ExposureMode::guarded;
    Instances grid;
    for (int i = 0; i < 100; ++i) grid.items.push_back({.translation = 1.5 * DVec3(i % 10, 0, i / 10 % 10)});
    scene.add("boxes", Shape{}, std::move(grid));
    scene.add("sun", Light{.intensity = 3}, shining_along({1, -1, -1}));
    return scene;
}

// Surfels that lag are traced beside the next frame.
TEST(Queues, ThreeDrawWhatOneDoes) {
    if (renderer().device().backend != "vulkan") GTEST_SKIP() << "WebGPU has one queue";
    Scene scene = crowd();
    scene.settings.gi.enabled = scene.settings.gi.lags = true;
    const RenderOptions options{.size = {48, 32}, .in_motion = true, .times_passes = true};
    DeviceRenderer split(std::make_unique<UnreliableDevice>());
    for (int round = 0; round < 3; ++round) {
        const Frame frame = split.render(scene, options);
        EXPECT_EQ(frame.image.pixels, renderer().render(scene, options).image.pixels);
        EXPECT_TRUE(std::ranges::contains(frame.stats.passes, "compute", &FrameStats::Pass::queue));
    }
}

TEST(FailedSubmit, CommitsNoHistory) {
    UnreliableDevice device;
    GraphRunner runner(device);
    Kept<Buffer> history{device.create_buffer(16, Heap::device, {})};
    bool committed = false;
    const auto run = [&] {
        FrameGraph graph(device);
        const BufferId buffer = graph.import("history", history);
        graph.add_copy("clear", Queue::graphics, {{"history", buffer, Mode::write}},
                       [=](const PassContext& pass) { pass.commands.clear(pass[buffer]); });
        graph.on_commit([&] { committed = true; });
        runner.run(graph);
    };
    device.submits_left = 0;
    EXPECT_THROW(run(), Error);
    EXPECT_FALSE(committed);
    EXPECT_EQ(history.state.unfinished, Access::none);

    device.submits_left = 1;
    run();
    EXPECT_TRUE(committed);
    EXPECT_NE(history.state.unfinished, Access::none);
}

TEST(FailedSubmit, LeavesTheRendererAbleToGoOn) {
    Scene scene = crowd();
    scene.settings.antialiasing = Antialiasing::taa;  // so that a still takes many submits
    const RenderOptions options{.size = {48, 32}};
    auto owned = std::make_unique<UnreliableDevice>();
    UnreliableDevice& device = *owned;
    DeviceRenderer unreliable(std::move(owned));
    for (const int submits : {0, 1, 2}) {
        scene.edit<Transform>(scene.find("boxes")).scale.y += 0.5;
        device.submits_left = submits;
        EXPECT_THROW(unreliable.render(scene, options), Error);
        device.submits_left = std::numeric_limits<int>::max();
        EXPECT_EQ(unreliable.render(scene, options).image.pixels, renderer().render(scene, options).image.pixels);
    }
}

TEST(FailedAllocation, LeavesTheRendererAbleToGoOn) {
    auto owned = std::make_unique<UnreliableDevice>();
    UnreliableDevice& device = *owned;
    DeviceRenderer unreliable(std::move(owned));
    int failures = 0;
    for (int allocations = 0; allocations == failures; ++allocations) {
        Scene scene = crowd();
        scene.add("lamp", Light{.kind = LightKind::point, .range = 9}, Transform{{6, 2, 6}});
        const RenderOptions options{.size = {48u + allocations, 32}, .cut = true};
        device.allocations_left = allocations;
        failures += refuses([&] { unreliable.render(scene, options); }, {"out of memory"}) ? 1 : 0;
        device.allocations_left = std::numeric_limits<int>::max();
        ASSERT_EQ(unreliable.render(scene, options).image.pixels, renderer().render(scene, options).image.pixels)
            << "after " << allocations;
    }
    EXPECT_GT(failures, 3);
}

TEST(Validation, AHazardIsAnError) {
    const std::unique_ptr<Device> device = open_device({.wanted = {.validate = true, .backend = "vulkan"}});
    const std::shared_ptr<Buffer> first = device->create_buffer(16, Heap::device);
    const std::shared_ptr<CommandList> commands = device->begin(Queue::graphics);
    commands->clear(first);
    commands->copy(first, device->create_buffer(16, Heap::device), {{gpu::Copy{0, 0, 16}}});
    EXPECT_THROW(device->wait(device->submit(commands)), Error);
}

TEST(Bindings, WhatAShaderReadsAndNobodyBoundIsAnErrorThatNamesIt) {
    const std::unique_ptr<Device> device = open_device({.wanted = {.validate = true}, .shaders = built_in_shaders()});
    const BufferRange buffer = device->create_buffer(16, Heap::device);
    const Binding readings{"readings", buffer};
    for (const Binding& source :
         {Binding{"sauce", buffer, true}, Binding{"source", buffer}, Binding{"source", ImageView{}}}) {
        const auto bind = [&] {
            device->begin(Queue::graphics)->bind({{"features/metering/meter.comp"}}, std::array{readings, source});
        };
        EXPECT_TRUE(refuses(bind, {"nothing is bound", "\"source\""}));
    }
}

TEST(Devices, AnAbsentOneIsRefusedWithThoseThatAreThere) {
    ASSERT_FALSE(list_devices().empty());
    try {
        const Renderer absent({.device = "no such device"});
        FAIL();
    } catch (const Error& error) {
        EXPECT_EQ(error.kind(), Error::Kind::device);
        EXPECT_TRUE(std::string_view(error.what()).contains(list_devices().front().name));
    }
}

}  // namespace
}  // namespace lambent::test
