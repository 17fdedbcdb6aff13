// Device memory for a device that is the CPU. Left to itself lavapipe maps a temporary file, whose pages are small and
// get written back to disk. These two stand in for Vulkan's, and import huge pages of the process's own.
#pragma once

#include <vulkan/vulkan.h>

namespace lambent::gpu {

inline constexpr auto host_memory_handle = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;

VKAPI_ATTR VkResult VKAPI_CALL allocate_host_memory(VkDevice device, const VkMemoryAllocateInfo* wanted,
                                                    const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory);
VKAPI_ATTR void VKAPI_CALL free_host_memory(VkDevice device, VkDeviceMemory memory,
                                            const VkAllocationCallbacks* callbacks);

}  // namespace lambent::gpu
