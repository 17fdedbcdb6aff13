#include "gpu/vulkan/host_memory.h"

#include <map>
#include <mutex>
#include <span>

#include "core/math.h"
#include "platform/system.h"

namespace lambent::gpu {
namespace {

constexpr std::size_t huge_page = 2 << 20;
constexpr std::size_t small_page = 64 << 10;  // a multiple of every system's

// The allocator's hooks carry no context of their own.
struct Mappings {
    std::mutex mutex;
    std::map<std::pair<VkDevice, VkDeviceMemory>, std::span<std::byte>> pages;
};

Mappings& mappings() {
    static Mappings& all = *new Mappings;  // it must outlive any Renderer that is static too
    return all;
}

}  // namespace

VkResult allocate_host_memory(VkDevice device, const VkMemoryAllocateInfo* wanted,
                              const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory) {
    const std::size_t page = wanted->allocationSize > huge_page / 2 ? huge_page : small_page;
    const std::size_t bytes = divide_up<std::size_t>(wanted->allocationSize, page) * page;
    const std::span<std::byte> mapped = platform::map_pages(bytes);
    if (mapped.empty()) return VK_ERROR_OUT_OF_DEVICE_MEMORY;

    const VkImportMemoryHostPointerInfoEXT pages{VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, nullptr,
                                                 host_memory_handle, mapped.data()};
    VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, &pages};
    for (const auto* link = static_cast<const VkBaseInStructure*>(wanted->pNext); link; link = link->pNext) {
        if (link->sType == flags.sType) flags.flags = reinterpret_cast<const VkMemoryAllocateFlagsInfo*>(link)->flags;
    }
    const VkMemoryAllocateInfo allocate{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, bytes, wanted->memoryTypeIndex};
    const VkResult result = vkAllocateMemory(device, &allocate, callbacks, memory);
    if (result != VK_SUCCESS) {
        platform::unmap_pages(mapped);
        return result;
    }
    const std::lock_guard lock(mappings().mutex);
    mappings().pages[{device, *memory}] = mapped;
    return result;
}

void free_host_memory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* callbacks) {
    vkFreeMemory(device, memory, callbacks);
    const std::lock_guard lock(mappings().mutex);
    if (const auto known = mappings().pages.extract({device, memory})) platform::unmap_pages(known.mapped());
}

}  // namespace lambent::gpu
