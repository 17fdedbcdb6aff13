#include "gpu/host.h"

#include <algorithm>

#include "gpu/vulkan/swapchain.h"

namespace lambent::gpu {
namespace {

class HostScreen final : public VulkanScreen {
public:
    explicit HostScreen(const VulkanTarget& target) : target_(target) {}

    bool is_hdr10() const override { return false; }
    std::optional<Turn> acquire() override {
        return Turn{.owner = this,
                    .image = target_.image,
                    .size = target_.size,
                    .layout = target_.layout,
                    .other_stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
                    .other_accesses = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    }
    void present(VkQueue /*queue*/, const Turn& /*turn*/) override {}

private:
    VulkanTarget target_;
};

}  // namespace

HostImage adopt_image(const VulkanTarget& target) {
    if (!target.image || target.format == VK_FORMAT_UNDEFINED)
        throw Error("the target needs an image and its format", Error::Kind::usage);
    constexpr VkFormat srgb[] = {
        VK_FORMAT_R8_SRGB,       VK_FORMAT_R8G8_SRGB,     VK_FORMAT_R8G8B8_SRGB,         VK_FORMAT_B8G8R8_SRGB,
        VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_A8B8G8R8_SRGB_PACK32};
    return {std::make_shared<HostScreen>(target), std::ranges::contains(srgb, target.format)};
}

}  // namespace lambent::gpu
