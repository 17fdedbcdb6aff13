// With LD_PRELOAD, this has a program's first device lost as soon as its work is waited for.
#include <dlfcn.h>
#include <vulkan/vulkan.h>

namespace {

bool is_first_device = true;

}  // namespace

VkResult vkWaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo* until, uint64_t timeout) {
    const auto wait = reinterpret_cast<PFN_vkWaitSemaphores>(dlsym(RTLD_NEXT, "vkWaitSemaphores"));
    const VkResult result = wait(device, until, timeout);
    return is_first_device ? VK_ERROR_DEVICE_LOST : result;
}

void vkDestroyDevice(VkDevice device, const VkAllocationCallbacks* allocator) {
    is_first_device = false;
    reinterpret_cast<PFN_vkDestroyDevice>(dlsym(RTLD_NEXT, "vkDestroyDevice"))(device, allocator);
}
