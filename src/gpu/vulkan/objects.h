// Vulkan's memory, buffers, images and texture tables.
#pragma once

#include <functional>

#include "gpu/vulkan/context.h"

namespace lambent::gpu {

// Destroys Vulkan objects in the reverse of the order in which they were made, even if their owner's constructor
// throws.
class Cleanup {
public:
    explicit Cleanup(std::shared_ptr<Context> context) : context_(std::move(context)) {}
    Cleanup(const Cleanup&) = delete;
    Cleanup& operator=(const Cleanup&) = delete;
    ~Cleanup() {
        for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
    }

    void add(std::function<void()> step) { steps_.push_back(std::move(step)); }

    // Calls a vkCreate function, and later its vkDestroy.
    template <class Info, class Handle>
    Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                  void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                  const std::type_identity_t<Info>& info) {
        Handle handle = VK_NULL_HANDLE;
        check(make(context_->device, &info, nullptr, &handle), "create an object on the device");
        add([device = context_->device, destroy, handle] { destroy(device, handle, nullptr); });
        return handle;
    }

private:
    std::shared_ptr<Context> context_;
    std::vector<std::function<void()>> steps_;
};

struct VulkanMemory : Memory {
    VulkanMemory(const std::shared_ptr<Context>& context, const MemoryNeeds& needs);

    Cleanup cleanup;
    VmaAllocation allocation = VK_NULL_HANDLE;
};

struct VulkanBuffer : Buffer {
    VulkanBuffer(const std::shared_ptr<Context>& context, std::uint64_t bytes, Heap heap, std::shared_ptr<Memory> in);
    static MemoryNeeds needs(const Context& context, std::uint64_t bytes);

    std::shared_ptr<Memory> memory;
    Cleanup cleanup;
    VkBuffer handle = VK_NULL_HANDLE;
};

struct VulkanImage : Image {
    VulkanImage(const std::shared_ptr<Context>& context, const ImageDesc& description, std::shared_ptr<Memory> in);
    static MemoryNeeds needs(const Context& context, const ImageDesc& description);

    VkImageAspectFlags aspect() const {
        return desc.format == Format::depth32 ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    }
    // Of one level, or of all.
    VkImageView view(std::optional<std::uint32_t> level);

    std::shared_ptr<Memory> memory;
    Cleanup cleanup;
    VkImage handle = VK_NULL_HANDLE;
    std::map<std::optional<std::uint32_t>, VkImageView> views;
};

struct VulkanTextureTable : TextureTable {
    VulkanTextureTable(const std::shared_ptr<Context>& context, std::span<const ImageView> views);

    std::vector<ImageView> textures;
    Cleanup cleanup;
    VkDescriptorSet set = VK_NULL_HANDLE;
};

VkFormat to_vulkan(Format format);
VkImageLayout to_vulkan(Layout layout);
VkDescriptorImageInfo descriptor_of(Context& context, const ImageView& view);

}  // namespace lambent::gpu
