// A window, as Vulkan has it.
#pragma once

#include <vulkan/vulkan.h>

#include "gpu/swapchain.h"

namespace lambent::gpu {

// Those that an instance needs to show pictures in it.
std::vector<const char*> extensions_for(const NativeWindow& window);
VkSurfaceKHR create_surface(VkInstance instance, const NativeWindow& window);

// One that shows encoded values as they are. Throws if there is none.
VkSurfaceFormatKHR choose_format(std::span<const VkSurfaceFormatKHR> offered, bool hdr10);
VkPresentModeKHR choose_mode(std::span<const VkPresentModeKHR> offered, bool vsync);

}  // namespace lambent::gpu
