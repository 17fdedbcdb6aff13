// Lambent inside another program: on that one's device, and beside another renderer.
#include <algorithm>
#include <cstring>
#include <future>
#include <ranges>

#include "gpu/vulkan/objects.h"
#include "lambent/vulkan.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr Size size{24, 16};

Scene lit_ball(const Vec3& color) {
    Scene scene = furnace_scene(0.5f);
    scene.add("ball", Shape{.kind = ShapeKind::sphere}, Material{.base_color = color});
    return scene;
}

// The host's device is opened as Lambent would open its own, under the validation layer.
class Embedding : public testing::Test {
protected:
    void TearDown() override { context->instance.check_messages(); }

    VulkanHost host() const {
        return {context->instance.handle(), context->adapter.handle, context->device,
                context->family_of(gpu::Queue::graphics)};
    }

    // Copies it with no barrier, as one that comes later in the queue may.
    Image read(VkImage image) const {
        const gpu::VulkanBuffer buffer(context, 4 * size.area(), gpu::Heap::readback, {});
        gpu::Cleanup cleanup(context);
        VkCommandPool pool =
            cleanup.create(vkCreateCommandPool, vkDestroyCommandPool,
                           {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, host().queue_family});
        const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool, {}, 1};
        VkCommandBuffer commands = VK_NULL_HANDLE;
        vkAllocateCommandBuffers(context->device, &one, &commands);
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        vkBeginCommandBuffer(commands, &begin);
        const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .imageExtent = {size.width, size.height, 1}};
        vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer.handle, 1, &all);
        vkEndCommandBuffer(commands);
        VkQueue queue = VK_NULL_HANDLE;
        vkGetDeviceQueue(context->device, host().queue_family, 0, &queue);
        const VkSubmitInfo work{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        vkQueueSubmit(queue, 1, &work, VK_NULL_HANDLE);
        vkQueueWaitIdle(queue);
        Image picture(size);
        std::memcpy(picture.pixels.data(), buffer.mapped, buffer.size);
        return picture;
    }

    std::shared_ptr<gpu::Context> context =
        std::make_shared<gpu::Context>(gpu::DeviceOptions{.wanted = {.validate = true}});
};

TEST_F(Embedding, FillsTheHostsImageWithThePictureThatARendererGives) {
    EmbeddedRenderer embedded(host());
    EXPECT_FALSE(std::ranges::contains(embedded.device().features, "mesh shaders"));  // the host did not offer them
    for (const gpu::Format format : {gpu::Format::rgba8, gpu::Format::rgba8_srgb}) {
        const gpu::VulkanImage image(
            context, {size, format, 1, bit_of(gpu::Layout::copy_source) | bit_of(gpu::Layout::copy_target)}, {});
        for (const bool in_motion : {false, true}) {
            Scene scene = lit_ball(in_motion ? Vec3(0.9f, 0.3f, 0.1f) : Vec3(0.1f, 0.3f, 0.9f));
            embedded.render(scene, {image.handle, to_vulkan(format), size, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
                            {.in_motion = in_motion});
            const Image expected = renderer().render(scene, {.size = size, .in_motion = in_motion}).image;
            ASSERT_EQ(expected.at(12, 8).a, 255);
            for (const auto& [pixel, wanted] : std::views::zip(read(image.handle).pixels, expected.pixels))
                ASSERT_TRUE(near(pixel, DVec4(wanted), 1.0));
        }
    }
}

TEST_F(Embedding, NamesWhatTheHostLeftOut) {
    EXPECT_TRUE(refuses([] { const EmbeddedRenderer embedded({}); }, {"instance", "device"}));
    VulkanHost wrong = host();
    wrong.queue_family = 99;
    EXPECT_TRUE(refuses([&] { const EmbeddedRenderer embedded(wrong); }, {"queue family 99"}));
    Scene scene;
    EXPECT_TRUE(refuses([&] { EmbeddedRenderer(host()).render(scene, {.size = size}); }, {"image", "format"}));
}

TEST(TwoRenderers, DrawOnTwoThreadsWhatEachWouldAlone) {
    const auto frames = [](Renderer& own, const Vec3& color) {
        Scene scene = lit_ball(color);
        std::vector<Rgba8> pixels;
        for (int frame = 0; frame < 8; ++frame) {
            scene.edit<Material>(scene.find("ball")).roughness = 0.1f * static_cast<float>(frame);
            pixels.append_range(own.render(scene, {.size = size}).image.pixels);
        }
        return pixels;
    };
    const Vec3 red(1, 0, 0);
    const Vec3 green(0, 1, 0);
    std::future other = std::async(std::launch::async, [&] {
        Renderer second;
        return frames(second, green);
    });
    const std::vector<Rgba8> together = frames(renderer(), red);
    EXPECT_TRUE(other.get() == frames(renderer(), green));
    EXPECT_TRUE(together == frames(renderer(), red));
}

}  // namespace
}  // namespace lambent::test
