// With LD_PRELOAD, this has a program's first device lost as soon as it has drawn anything.
#include <dlfcn.h>
#include <vulkan/vulkan.h>

namespace {

bool has_drawn = false;
bool is_first_device = true;

}  // namespace

#define REAL(function) reinterpret_cast<PFN_##function>(dlsym(RTLD_NEXT, #function))

void vkCmdEndRendering(VkCommandBuffer commands) {
    has_drawn = true;
    REAL(vkCmdEndRendering)(commands);
}

VkResult vkWaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo* until, uint64_t timeout) {
    const VkResult result = REAL(vkWaitSemaphores)(device, until, timeout);
    return is_first_device && has_drawn ? VK_ERROR_DEVICE_LOST : result;
}

void vkDestroyDevice(VkDevice device, const VkAllocationCallbacks* allocator) {
    is_first_device = false;
    REAL(vkDestroyDevice)(device, allocator);
}
