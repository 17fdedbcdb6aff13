#include "gpu/vulkan/swapchain.h"

#include <algorithm>

namespace lambent::gpu {

VulkanSwapchain::VulkanSwapchain(std::shared_ptr<Context> context)
    : context_(std::move(context)),
      formats_(enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, context_->adapter.handle,
                                             context_->instance.surface())) {}

VulkanSwapchain::~VulkanSwapchain() {
    const std::lock_guard lock(context_->queue_mutex);
    vkDeviceWaitIdle(context_->device);
}

void VulkanSwapchain::rebuild() {
    const std::lock_guard lock(context_->queue_mutex);
    check(vkDeviceWaitIdle(context_->device), "finish the frame");
    VkPhysicalDevice adapter = context_->adapter.handle;
    VkSurfaceKHR surface = context_->instance.surface();
    VkSurfaceCapabilitiesKHR limits{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(adapter, surface, &limits), "measure the window");
    if (!(limits.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        throw Error("the window takes no copies of pictures", Error::Kind::device);
    // On X11 both limits are the window's size. On Wayland the images give the window its size.
    const Size size{std::clamp(wanted.size.width, limits.minImageExtent.width, limits.maxImageExtent.width),
                    std::clamp(wanted.size.height, limits.minImageExtent.height, limits.maxImageExtent.height)};
    if (size.area() == 0) return;

    const auto modes = enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, adapter, surface);
    auto cleanup = std::make_unique<Cleanup>(context_);
    handle_ = cleanup->create(
        vkCreateSwapchainKHR, vkDestroySwapchainKHR,
        {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
         .surface = surface,
         .minImageCount = std::clamp(3u, limits.minImageCount, limits.maxImageCount ? limits.maxImageCount : ~0u),
         .imageFormat = format().format,
         .imageColorSpace = format().colorSpace,
         .imageExtent = {size.width, size.height},
         .imageArrayLayers = 1,
         .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
         .preTransform = limits.currentTransform,
         // The lowest bit is the opaque one.
         .compositeAlpha = VkCompositeAlphaFlagBitsKHR(1 << std::countr_zero(limits.supportedCompositeAlpha)),
         .presentMode = choose_mode(modes, wanted.vsync),
         .clipped = VK_TRUE,
         .oldSwapchain = handle_});
    cleanup_ = std::move(cleanup);

    const auto semaphore = [&] {
        return cleanup_->create(vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
    };
    turns_.clear();
    for (VkImage image : enumerate<VkImage>(vkGetSwapchainImagesKHR, context_->device, handle_))
        turns_.push_back({this, static_cast<std::uint32_t>(turns_.size()), image, size, semaphore(), semaphore()});
    spare_ = semaphore();
    built_ = wanted;
}

std::optional<VulkanSwapchain::Turn> VulkanSwapchain::acquire() {
    constexpr std::uint64_t patience = 1'000'000'000;  // nanoseconds; a hidden window may keep its images
    for (int tries = 0; tries < 2; ++tries) {
        if (built_ != wanted) rebuild();
        if (built_ != wanted) break;
        std::uint32_t index = 0;
        const VkResult result =
            vkAcquireNextImageKHR(context_->device, handle_, patience, spare_, VK_NULL_HANDLE, &index);
        if (result == VK_TIMEOUT || result == VK_NOT_READY) break;
        if (result == VK_ERROR_OUT_OF_DATE_KHR) {
            built_.reset();
            continue;
        }
        check(result, "get an image of the window");
        // That an image has come round again shows that the semaphores of its last turn are free.
        std::swap(spare_, turns_[index].acquired);
        return turns_[index];
    }
    return std::nullopt;
}

void VulkanSwapchain::present(VkQueue queue, const Turn& turn) {
    const VkPresentInfoKHR info{VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &turn.filled, 1, &handle_, &turn.index};
    const VkResult result = vkQueuePresentKHR(queue, &info);
    if (result != VK_SUCCESS) built_.reset();
    if (result != VK_ERROR_OUT_OF_DATE_KHR) check(result, "show the picture");
}

}  // namespace lambent::gpu
