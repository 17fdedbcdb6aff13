#pragma once

#include "gpu/vulkan/objects.h"

namespace lambent::gpu {

// Of the window that the device was opened for.
class VulkanSwapchain final : public Swapchain {
public:
    // One image's way to the screen.
    struct Turn {
        VulkanSwapchain* owner = nullptr;
        std::uint32_t index = 0;
        VkImage image = VK_NULL_HANDLE;
        Size size;
        VkSemaphore acquired = VK_NULL_HANDLE;  // to wait for before filling it
        VkSemaphore filled = VK_NULL_HANDLE;    // to signal afterwards
    };

    explicit VulkanSwapchain(std::shared_ptr<Context> context);
    ~VulkanSwapchain() override;

    bool is_hdr10() const override { return format().colorSpace == VK_COLOR_SPACE_HDR10_ST2084_EXT; }
    // Nothing while the window has no area, or gives no image.
    std::optional<Turn> acquire();
    void present(VkQueue queue, const Turn& turn);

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
