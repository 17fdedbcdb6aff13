#include "gpu/vulkan/context.h"

#define VMA_IMPLEMENTATION
#include <vk_mem_alloc.h>

#include "core/disk_cache.h"
#include "core/math.h"
#include "core/text.h"
#include "gpu/vulkan/host_memory.h"
#include "platform/system.h"

namespace lambent::gpu {
namespace {

VkDevice create_device(const Adapter& adapter, std::span<const std::uint32_t> families, bool presents) {
    const float priority = 1.0f;
    std::vector<VkDeviceQueueCreateInfo> queues;
    for (const std::uint32_t family : families) {
        queues.push_back({.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                          .queueFamilyIndex = family,
                          .queueCount = 1,
                          .pQueuePriorities = &priority});
    }
    Features features(adapter.capabilities);
    std::vector<const char*>& extensions = features.extensions;
    if (adapter.uses_host_memory) extensions.push_back(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);
    if (presents) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (adapter.is_portability_subset) extensions.push_back("VK_KHR_portability_subset");
    enable_features(adapter.capabilities, features.all.features, features.v11, features.v12, features.v13);
    features.mesh.taskShader = features.mesh.meshShader = VK_TRUE;
    features.structures.accelerationStructure = features.queries.rayQuery = VK_TRUE;
    features.ray_pipelines.rayTracingPipeline = features.ray_pipelines.rayTracingPipelineTraceRaysIndirect = VK_TRUE;
    const VkDeviceCreateInfo create{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &features.all,
                                    .queueCreateInfoCount = static_cast<std::uint32_t>(queues.size()),
                                    .pQueueCreateInfos = queues.data(),
                                    .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(adapter.handle, &create, nullptr, &device), "open the device");
    return device;
}

VkDescriptorSetLayout create_texture_layout(VkDevice device, std::uint32_t count) {
    // Nothing is updated after binding, but that flag is what unlocks the high limit on the number of descriptors.
    const VkDescriptorBindingFlags flags = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                           VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                           VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT;
    const VkDescriptorSetLayoutBindingFlagsCreateInfo binding_flags{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, 1, &flags};
    const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count,
                                               VK_SHADER_STAGE_ALL};
    const VkDescriptorSetLayoutCreateInfo create{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &binding_flags,
                                                 VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, 1,
                                                 &binding};
    VkDescriptorSetLayout layout = VK_NULL_HANDLE;
    check(vkCreateDescriptorSetLayout(device, &create, nullptr, &layout), "lay out the textures");
    return layout;
}

std::string pipeline_cache_name(const Adapter& adapter) {
    return text("pipelines/{:x}-{:x}", adapter.properties.vendorID, adapter.properties.deviceID);
}

// The file's first word is the length in bytes of the rest. A driver ignores what another version of it wrote.
VkPipelineCache load_pipeline_cache(VkDevice device, const Adapter& adapter) {
    const std::vector<std::uint32_t> words =
        read_cached(pipeline_cache_name(adapter), adapter.capabilities.info.driver);
    const VkPipelineCacheCreateInfo create{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                           .initialDataSize = words.empty() ? 0 : words[0],
                                           .pInitialData = words.empty() ? nullptr : words.data() + 1};
    VkPipelineCache cache = VK_NULL_HANDLE;
    check(vkCreatePipelineCache(device, &create, nullptr, &cache), "create the pipeline cache");
    return cache;
}

}  // namespace

Context::Context(const DeviceOptions& options) : instance(options), adapter(instance.choose(options.wanted.device)) {
    auto& queue_families = adapter.capabilities.queue_families;
    for (std::optional<std::uint32_t>& family : queue_families) {
        if (family) families.push_back(*family);
        if (!family && options.splits_queue) family = queue_families[0];
    }
    device = create_device(adapter, families, options.window.has_value());
    if (adapter.uses_host_memory && options.wanted.tunes_malloc) platform::keep_freed_memory();
    equip();
}

Context::Context(const VulkanHost& host)
    : instance(host.instance),
      adapter(adapter_of(host)),
      families{host.queue_family},
      queue_index(host.queue_index),
      device(host.device) {
    equip();
}

void Context::equip() {
    const VmaVulkanFunctions on_host{.vkAllocateMemory = allocate_host_memory, .vkFreeMemory = free_host_memory};
    const VmaAllocatorCreateInfo create{
        .flags = when(adapter.capabilities.addresses, VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT),
        .physicalDevice = adapter.handle,
        .device = device,
        .preferredLargeHeapBlockSize = 32 << 20,
        .pVulkanFunctions = adapter.uses_host_memory ? &on_host : nullptr,
        .instance = instance.handle(),
        .vulkanApiVersion = VK_API_VERSION_1_3};
    check(vmaCreateAllocator(&create, &allocator), "create the allocator");
    if (adapter.capabilities.texture_array)
        texture_layout = create_texture_layout(device, adapter.capabilities.max_textures);
    if (!adapter.capabilities.info.is_cpu) pipeline_cache = load_pipeline_cache(device, adapter);
    std::size_t loaded = 0;
    if (pipeline_cache) vkGetPipelineCacheData(device, pipeline_cache, &loaded, nullptr);
    saved_cache_bytes_ = loaded;

    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(vkGetDeviceProcAddr(device, name));
    };
    find(draw_mesh_tasks, "vkCmdDrawMeshTasksIndirectEXT");
    find(rays.measure_build, "vkGetAccelerationStructureBuildSizesKHR");
    find(rays.create_structure, "vkCreateAccelerationStructureKHR");
    find(rays.destroy_structure, "vkDestroyAccelerationStructureKHR");
    find(rays.address_of, "vkGetAccelerationStructureDeviceAddressKHR");
    find(rays.build, "vkCmdBuildAccelerationStructuresKHR");
    find(rays.measure_built, "vkCmdWriteAccelerationStructuresPropertiesKHR");
    find(rays.copy, "vkCmdCopyAccelerationStructureKHR");
    find(rays.create_pipelines, "vkCreateRayTracingPipelinesKHR");
    find(rays.get_handles, "vkGetRayTracingShaderGroupHandlesKHR");
    find(rays.trace, "vkCmdTraceRaysKHR");
    find(rays.trace_indirect, "vkCmdTraceRaysIndirectKHR");
}

void Context::save_pipelines() {
    constexpr std::size_t most_bytes = 64 << 20;  // past which it starts afresh, so that old shaders do not pile up
    std::size_t bytes = 0;
    if (!pipeline_cache || vkGetPipelineCacheData(device, pipeline_cache, &bytes, nullptr) != VK_SUCCESS ||
        saved_cache_bytes_.exchange(bytes) == bytes)
        return;
    std::vector<std::uint32_t> words(1 + divide_up(bytes, 4uz));
    if (vkGetPipelineCacheData(device, pipeline_cache, &bytes, words.data() + 1) != VK_SUCCESS) return;
    words[0] = bytes;
    write_cached(pipeline_cache_name(adapter), adapter.capabilities.info.driver,
                 bytes > most_bytes ? std::vector<std::uint32_t>() : words);
}

Context::~Context() {
    vkDestroyPipelineCache(device, pipeline_cache, nullptr);
    for (const auto& [desc, handle] : samplers_) vkDestroySampler(device, handle, nullptr);
    vkDestroyDescriptorSetLayout(device, texture_layout, nullptr);
    vmaDestroyAllocator(allocator);
    if (!instance.is_borrowed()) vkDestroyDevice(device, nullptr);
}

VkSampler Context::sampler(const Sampler& desc) {
    const std::lock_guard lock(sampler_mutex_);
    VkSampler& handle = samplers_[desc];
    if (handle) return handle;
    const auto filter = [](Filter kind) { return kind == Filter::linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST; };
    const auto wrap = [](Wrap kind) {
        return kind == Wrap::repeat  ? VK_SAMPLER_ADDRESS_MODE_REPEAT
               : kind == Wrap::clamp ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE
                                     : VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    };
    const VkSamplerCreateInfo create{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter(desc.magnify),
        .minFilter = filter(desc.minify),
        .mipmapMode =
            desc.mipmaps == MipFilter::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wrap(desc.wrap_u),
        .addressModeV = wrap(desc.wrap_v),
        .anisotropyEnable = desc.anisotropy > 1 && adapter.capabilities.anisotropy,
        .maxAnisotropy = std::min(static_cast<float>(desc.anisotropy), adapter.properties.limits.maxSamplerAnisotropy),
        .compareEnable = desc.compares,
        .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
        // A quarter keeps to the first level, and still tells minifying from magnifying.
        .maxLod = desc.mipmaps == MipFilter::none ? 0.25f : VK_LOD_CLAMP_NONE};
    check(vkCreateSampler(device, &create, nullptr, &handle), "create a sampler");
    return handle;
}

}  // namespace lambent::gpu
