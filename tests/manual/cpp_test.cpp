// The manual's C++. Each test includes a page's example, between what that takes for granted and what it should give.
#include "gpu/vulkan/objects.h"
#include "lambent/game.h"
#include "lambent/vulkan.h"
#include "manual/manual.h"
#include "support/checks.h"
#include "support/on_a_desktop.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// While it lives, the folder has the stand-ins and is the current one.
class Workplace {
public:
    explicit Workplace(const Folder& folder) {
        write_stand_ins(folder);
        current_path(folder.path());
    }
    ~Workplace() {
        std::error_code ignored;
        current_path(before_, ignored);
    }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

class CppExample : public testing::Test {
protected:
    Folder folder;
    Workplace workplace{folder};
};

TEST_F(CppExample, NoneIsLeftOut) {
    std::string source(as_text(read_file(LAMBENT_SOURCE "/tests/manual/cpp_test.cpp")));
    for (const auto& [page, text] : examples_in("cpp")) {
        const std::size_t at = source.find(compose(R"("$.inc")", page));
        ASSERT_NE(at, std::string::npos) << page << " has an example with no test, or has two";
        source.erase(at, 2);
    }
}

TEST_F(CppExample, RendersAModel) {
#include "README.inc"
    EXPECT_EQ(load_image("out.png")->size, RenderOptions().size);
}

TEST_F(CppExample, BuildsAScene) {
#include "scenes.inc"
    const Scene saved = load_scene("fox.scene.json");
    EXPECT_EQ(saved.get<Animator>(saved.find("fox"))->fading_clip, "Walk");
}

TEST_F(CppExample, SavesAChannel) {
    Renderer& renderer = test::renderer();
    Scene scene = dark_scene();
    scene.add("box", Shape());
    const Size size{32, 18};
#include "batches.inc"
    EXPECT_GT(frame.channels.depth.at(16, 9), 0.0f);
    EXPECT_TRUE(exists(folder / "depth.npy"));
}

TEST_F(CppExample, ReloadsShaders) {
    Renderer& renderer = test::renderer();
    Scene scene = dark_scene();
    bool running = true;
    const auto show = [&](const Frame&) { running = false; };
#include "materials.inc"
    EXPECT_FALSE(running);
}

TEST_F(CppExample, ClicksAButton) {
    Scene scene;
    const Entity resume = scene.add("resume", Widget{.stretch = Vec2(1.0f)}, Button());
    scene.set_parent(resume, scene.add("canvas", UiCanvas()));
    bool paused = true;
    const auto shoot = [] { ADD_FAILURE(); };
#include "ui.inc"
    EXPECT_FALSE(paused);
}

TEST_F(CppExample, DrawsIntoAHostsImage) {
    const auto context = std::make_shared<gpu::Context>(gpu::DeviceOptions{.wanted = {.validate = true}});
    const gpu::VulkanImage target(
        context,
        {{1280, 720}, gpu::Format::rgba8_srgb, 1, bit_of(gpu::Layout::sampled) | bit_of(gpu::Layout::copy_target)}, {});
    const auto [instance, physical_device, device, queue_family, image] =
        std::tuple(context->instance.handle(), context->adapter.handle, context->device,
                   context->family_of(gpu::Queue::graphics), target.handle);
    VkPhysicalDeviceFeatures v10{};
    VkPhysicalDeviceVulkan11Features v11{};
    VkPhysicalDeviceVulkan12Features v12{};
    VkPhysicalDeviceVulkan13Features v13{};
    Scene scene = dark_scene();
#include "shipping.inc"
    EXPECT_TRUE(v13.dynamicRendering);
    context->instance.check_messages();
}

TEST_F(OnADesktop, TheExampleOfAGamePlays) {
    const Workplace workplace(folder);
    folder.write("quit.lua", "function on_update() game.quit(7) end");
    folder.write("level.scene.json", R"({"format": 1, "entities": [{"script": {"file": "quit.lua"}}]})");
#include "player.inc"
    EXPECT_EQ(game.exit_status(), 7);
}

}  // namespace
}  // namespace lambent::test
