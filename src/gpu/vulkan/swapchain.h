#pragma once

#include "gpu/vulkan/objects.h"

namespace lambent::gpu {

// Where CommandList::present puts a picture.
class VulkanScreen : public Swapchain {
public:
    // One image's way there.
    struct Turn {
        VulkanScreen* owner = nullptr;
        std::uint32_t index = 0;
        VkImage image = VK_NULL_HANDLE;
        Size size;
        VkSemaphore acquired = VK_NULL_HANDLE;  // to wait for before filling it
        VkSemaphore filled = VK_NULL_HANDLE;    // to signal afterwards
        VkImageLayout layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
        // Of its other users. A window's are behind the semaphores, and submission waits at the blit's stage, so
        // that the passes before it need not.
        VkPipelineStageFlags2 other_stages = VK_PIPELINE_STAGE_2_BLIT_BIT;
        VkAccessFlags2 other_accesses = 0;
    };

    // Nothing while there is no image to fill.
    virtual std::optional<Turn> acquire() = 0;
    virtual void present(VkQueue queue, const Turn& turn) = 0;
};

// Of the window that the device was opened for.
class VulkanSwapchain final : public VulkanScreen {
public:
    explicit VulkanSwapchain(std::shared_ptr<Context> context);
    ~VulkanSwapchain() override;

    bool is_hdr10() const override { return format().colorSpace == VK_COLOR_SPACE_HDR10_ST2084_EXT; }
    std::optional<Turn> acquire() override;
    void present(VkQueue queue, const Turn& turn) override;

private:
    VkSurfaceFormatKHR format() const { return choose_format(formats_, wanted.hdr10); }
    void rebuild();

    std::shared_ptr<Context> context_;
    std::vector<VkSurfaceFormatKHR> formats_;
    std::optional<SwapchainDesc> built_;  // none once the window has outgrown it
    std::unique_ptr<Cleanup> cleanup_;
    VkSwapchainKHR handle_ = VK_NULL_HANDLE;
    std::vector<Turn> turns_;  // by index
    VkSemaphore spare_ = VK_NULL_HANDLE;
};

}  // namespace lambent::gpu
