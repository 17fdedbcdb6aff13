#include "gpu/vulkan/objects.h"

#include <vk_mem_alloc.h>

#include "core/math.h"
#include "gpu/vulkan/host_memory.h"

namespace lambent::gpu {
namespace {

VkBufferCreateInfo buffer_info(const Context& context, std::uint64_t bytes) {
    context.adapter.capabilities.require_buffer(bytes);
    static constexpr VkExternalMemoryBufferCreateInfo on_host{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                              nullptr, host_memory_handle};
    const VkBufferUsageFlags for_rays =
        when(context.adapter.capabilities.accelerates_rays(),
             VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                 VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR) |
        when(context.adapter.capabilities.ray_pipelines, VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR);
    return {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .pNext = context.adapter.uses_host_memory ? &on_host : nullptr,
            .size = std::max<std::uint64_t>(bytes, 4),
            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                     VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                     when(context.adapter.capabilities.addresses, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) | for_rays,
            .sharingMode = context.families.size() > 1 ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
            .queueFamilyIndexCount = static_cast<std::uint32_t>(context.families.size()),
            .pQueueFamilyIndices = context.families.data()};
}

VkImageCreateInfo image_info(const Context& context, const ImageDesc& desc) {
    const VkImageUsageFlags attachment = desc.format == Format::depth32 ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                                        : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const auto when = [&](Layout layout, VkImageUsageFlags usage) { return desc.layouts & bit_of(layout) ? usage : 0; };
    // One that is only uploaded is in no graph, so nothing would hand it from queue to queue.
    const bool is_shared =
        context.families.size() > 1 && desc.layouts == (bit_of(Layout::copy_target) | bit_of(Layout::sampled));
    static constexpr VkExternalMemoryImageCreateInfo on_host{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO,
                                                             nullptr, host_memory_handle};
    return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .pNext = context.adapter.uses_host_memory ? &on_host : nullptr,
            .imageType = VK_IMAGE_TYPE_2D,
            .format = to_vulkan(desc.format),
            .extent = {desc.size.width, desc.size.height, 1},
            .mipLevels = desc.levels,
            .arrayLayers = 1,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .usage = when(Layout::general, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT) |
                     when(Layout::sampled, VK_IMAGE_USAGE_SAMPLED_BIT) | when(Layout::attachment, attachment) |
                     when(Layout::copy_source, VK_IMAGE_USAGE_TRANSFER_SRC_BIT) |
                     when(Layout::copy_target, VK_IMAGE_USAGE_TRANSFER_DST_BIT),
            .sharingMode = is_shared ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
            .queueFamilyIndexCount = static_cast<std::uint32_t>(context.families.size()),
            .pQueueFamilyIndices = context.families.data()};
}

// The host reads back what it uploads too, as it makes mipmaps, so that is cached.
VmaAllocationCreateInfo allocation_info(Heap heap) {
    if (heap == Heap::device) return {.preferredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    return {.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT,
            .requiredFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
            .preferredFlags =
                heap == Heap::stream ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
}

VmaAllocation allocation_of(const Memory& memory) {
    return static_cast<const VulkanMemory&>(memory).allocation;
}

}  // namespace

VulkanMemory::VulkanMemory(const std::shared_ptr<Context>& context, const MemoryNeeds& needs) : cleanup(context) {
    // Memory of its own starts at offset 0, which suits any alignment.
    VmaAllocationCreateInfo create = allocation_info(Heap::device);
    create.flags = VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT | VMA_ALLOCATION_CREATE_CAN_ALIAS_BIT;
    const VkMemoryRequirements requirements{needs.bytes, 1, needs.kind};
    check(vmaAllocateMemory(context->allocator, &requirements, &create, &allocation, nullptr), "allocate memory");
    cleanup.add([this, allocator = context->allocator] { vmaFreeMemory(allocator, allocation); });
}

VulkanBuffer::VulkanBuffer(const std::shared_ptr<Context>& context, std::uint64_t bytes, Heap heap,
                           std::shared_ptr<Memory> in)
    : memory(std::move(in)), cleanup(context) {
    const VkBufferCreateInfo create = buffer_info(*context, bytes);
    const VmaAllocationCreateInfo where = allocation_info(heap);
    VmaAllocation own = VK_NULL_HANDLE;
    VmaAllocationInfo placed{};
    check(memory ? vmaCreateAliasingBuffer(context->allocator, allocation_of(*memory), &create, &handle)
                 : vmaCreateBuffer(context->allocator, &create, &where, &handle, &own, &placed),
          "create a buffer");
    cleanup.add([this, own, allocator = context->allocator] { vmaDestroyBuffer(allocator, handle, own); });
    const VkBufferDeviceAddressInfo query{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = handle};
    size = create.size;
    if (context->adapter.capabilities.addresses) address = vkGetBufferDeviceAddress(context->device, &query);
    mapped = static_cast<std::uint8_t*>(placed.pMappedData);
}

MemoryNeeds VulkanBuffer::needs(const Context& context, std::uint64_t bytes) {
    const VkBufferCreateInfo create = buffer_info(context, bytes);
    const VkDeviceBufferMemoryRequirements query{VK_STRUCTURE_TYPE_DEVICE_BUFFER_MEMORY_REQUIREMENTS, nullptr, &create};
    VkMemoryRequirements2 answer{VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
    vkGetDeviceBufferMemoryRequirements(context.device, &query, &answer);
    return {answer.memoryRequirements.size, answer.memoryRequirements.memoryTypeBits};
}

VulkanImage::VulkanImage(const std::shared_ptr<Context>& context, const ImageDesc& description,
                         std::shared_ptr<Memory> in)
    : memory(std::move(in)), cleanup(context) {
    desc = description;
    const VkImageCreateInfo create = image_info(*context, desc);
    const VmaAllocationCreateInfo where = allocation_info(Heap::device);
    VmaAllocation own = VK_NULL_HANDLE;
    check(memory ? vmaCreateAliasingImage(context->allocator, allocation_of(*memory), &create, &handle)
                 : vmaCreateImage(context->allocator, &create, &where, &handle, &own, nullptr),
          "create an image");
    cleanup.add([this, own, allocator = context->allocator] { vmaDestroyImage(allocator, handle, own); });
}

MemoryNeeds VulkanImage::needs(const Context& context, const ImageDesc& description) {
    const VkImageCreateInfo create = image_info(context, description);
    const VkDeviceImageMemoryRequirements query{VK_STRUCTURE_TYPE_DEVICE_IMAGE_MEMORY_REQUIREMENTS, nullptr, &create};
    VkMemoryRequirements2 answer{VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
    vkGetDeviceImageMemoryRequirements(context.device, &query, &answer);
    return {answer.memoryRequirements.size, answer.memoryRequirements.memoryTypeBits};
}

VkImageView VulkanImage::view(std::optional<std::uint32_t> level) {
    VkImageView& made = views[level];
    if (made) return made;
    return made = cleanup.create(vkCreateImageView, vkDestroyImageView,
                                 {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = to_vulkan(desc.format),
                                  .subresourceRange = {aspect(), level.value_or(0), level ? 1 : desc.levels, 0, 1}});
}

VulkanTextureTable::VulkanTextureTable(const std::shared_ptr<Context>& context, std::span<const ImageView> views)
    : textures(std::from_range, views), cleanup(context) {
    const Adapter& adapter = context->adapter;
    const std::uint32_t count =
        adapter.needs_whole_tables ? adapter.capabilities.max_textures : std::max(views.size(), 1uz);
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count};
    VkDescriptorPool pool = cleanup.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                           {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr,
                                            VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT, 1, 1, &size});
    const VkDescriptorSetVariableDescriptorCountAllocateInfo length{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO, nullptr, 1, &count};
    const VkDescriptorSetAllocateInfo allocate{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, &length, pool, 1,
                                               &context->texture_layout};
    check(vkAllocateDescriptorSets(context->device, &allocate, &set), "list the textures");

    std::vector<VkDescriptorImageInfo> images;
    for (const ImageView& view : views) images.push_back(descriptor_of(*context, view));
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .descriptorCount = static_cast<std::uint32_t>(images.size()),
                                     .descriptorType = size.type,
                                     .pImageInfo = images.data()};
    if (!views.empty()) vkUpdateDescriptorSets(context->device, 1, &write, 0, nullptr);
}

VkFormat to_vulkan(Format format) {
    switch (format) {
        case Format::r8: return VK_FORMAT_R8_UNORM;
        case Format::rg16f: return VK_FORMAT_R16G16_SFLOAT;
        case Format::r32u: return VK_FORMAT_R32_UINT;
        case Format::bc7: return VK_FORMAT_BC7_UNORM_BLOCK;
        case Format::bc7_srgb: return VK_FORMAT_BC7_SRGB_BLOCK;
        case Format::rgba8: return VK_FORMAT_R8G8B8A8_UNORM;
        case Format::rgba8_srgb: return VK_FORMAT_R8G8B8A8_SRGB;
        case Format::rgb9e5: return VK_FORMAT_E5B9G9R9_UFLOAT_PACK32;
        case Format::rgba16f: return VK_FORMAT_R16G16B16A16_SFLOAT;
        case Format::rgba32f: return VK_FORMAT_R32G32B32A32_SFLOAT;
        case Format::rg32u: return VK_FORMAT_R32G32_UINT;
        case Format::rgba32u: return VK_FORMAT_R32G32B32A32_UINT;
        case Format::rgba16: return VK_FORMAT_R16G16B16A16_UNORM;
        case Format::rg32f: return VK_FORMAT_R32G32_SFLOAT;
        case Format::r32f: return VK_FORMAT_R32_SFLOAT;
        case Format::depth32: return VK_FORMAT_D32_SFLOAT;
    }
    std::unreachable();
}

VkImageLayout to_vulkan(Layout layout) {
    switch (layout) {
        case Layout::undefined: return VK_IMAGE_LAYOUT_UNDEFINED;
        case Layout::general: return VK_IMAGE_LAYOUT_GENERAL;
        case Layout::sampled: return VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL;
        case Layout::attachment: return VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
        case Layout::copy_source: return VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        case Layout::copy_target: return VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    }
    std::unreachable();
}

VkDescriptorImageInfo descriptor_of(Context& context, const ImageView& view) {
    return {context.sampler(view.sampler), static_cast<VulkanImage&>(*view.image).view(view.level),
            to_vulkan(view.layout)};
}

}  // namespace lambent::gpu
