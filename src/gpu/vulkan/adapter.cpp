#include "gpu/vulkan/adapter.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "gpu/vulkan/objects.h"

namespace lambent::gpu {
namespace {

constexpr std::uint32_t usual_bindings = 24;

// One of Vulkan's features, and the optional one that needs it. With none, Lambent cannot draw without it.
struct Need {
    std::string_view name;
    VkBool32* feature;
    bool OptionalFeatures::* needed_by = nullptr;
};

std::vector<Need> needs_in(VkPhysicalDeviceFeatures& v10, VkPhysicalDeviceVulkan11Features& v11,
                           VkPhysicalDeviceVulkan12Features& v12, VkPhysicalDeviceVulkan13Features& v13) {
    using Has = OptionalFeatures;
#define NAMED(owner, feature) #feature, &(owner).feature
    return {{NAMED(v10, depthClamp)},
            {NAMED(v10, drawIndirectFirstInstance)},
            {NAMED(v10, fragmentStoresAndAtomics)},
            {NAMED(v10, fullDrawIndexUint32)},
            {NAMED(v10, multiDrawIndirect)},
            {NAMED(v10, shaderStorageImageWriteWithoutFormat)},
            {NAMED(v12, hostQueryReset)},
            {NAMED(v12, timelineSemaphore)},
            {NAMED(v13, dynamicRendering)},
            {NAMED(v13, maintenance4)},
            {NAMED(v13, shaderDemoteToHelperInvocation)},
            {NAMED(v13, shaderTerminateInvocation)},
            {NAMED(v13, synchronization2)},
            {NAMED(v12, scalarBlockLayout), &Has::scalar_layout},
            {NAMED(v10, shaderInt64), &Has::addresses},
            {NAMED(v12, bufferDeviceAddress), &Has::addresses},
            {NAMED(v12, shaderBufferInt64Atomics), &Has::int64_atomics},
            {NAMED(v10, shaderSampledImageArrayDynamicIndexing), &Has::texture_array},
            {NAMED(v12, descriptorBindingPartiallyBound), &Has::texture_array},
            {NAMED(v12, descriptorBindingSampledImageUpdateAfterBind), &Has::texture_array},
            {NAMED(v12, descriptorBindingVariableDescriptorCount), &Has::texture_array},
            {NAMED(v12, runtimeDescriptorArray), &Has::texture_array},
            {NAMED(v12, shaderSampledImageArrayNonUniformIndexing), &Has::texture_array},
            {NAMED(v12, drawIndirectCount), &Has::indirect_count},
            {NAMED(v10, geometryShader), &Has::primitive_ids},
            {NAMED(v11, shaderDrawParameters), &Has::primitive_ids},
            {NAMED(v10, fillModeNonSolid), &Has::wireframe},
            {NAMED(v10, largePoints), &Has::point_sizes},
            {NAMED(v10, samplerAnisotropy), &Has::anisotropy},
            {NAMED(v10, textureCompressionBC), &Has::block_compression},
            {NAMED(v11, shaderDrawParameters), &Has::mesh_shaders}};
#undef NAMED
}

void find_queues(Adapter& adapter) {
    for (std::uint32_t family = 0; family < adapter.families.size(); ++family) {
        const VkQueueFamilyProperties& properties = adapter.families[family];
        const VkQueueFlags flags = properties.queueFlags;
        const bool computes = flags & VK_QUEUE_COMPUTE_BIT;
        const bool draws = flags & VK_QUEUE_GRAPHICS_BIT;
        const bool only_copies = (flags & ~VK_QUEUE_SPARSE_BINDING_BIT) == VK_QUEUE_TRANSFER_BIT;
        if (!computes && !only_copies) continue;
        const Queue queue = draws ? Queue::graphics : computes ? Queue::compute : Queue::transfer;
        auto& chosen = adapter.capabilities.queue_families[std::to_underlying(queue)];
        if (!chosen) chosen = family;
    }
}

// All that the driver says of a device of Vulkan 1.3.
struct Report {
    explicit Report(VkPhysicalDevice device) : handle(device) {
        for (const auto& extension :
             enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, handle, nullptr))
            extensions.emplace(extension.extensionName);
        vkGetPhysicalDeviceProperties2(handle, &all);
    }
    Report(const Report&) = delete;
    Report& operator=(const Report&) = delete;

    bool allows(Format format, VkFormatFeatureFlags wanted) const {
        VkFormatProperties properties{};
        vkGetPhysicalDeviceFormatProperties(handle, to_vulkan(format), &properties);
        return (properties.optimalTilingFeatures & wanted) == wanted;
    }

    VkPhysicalDevice handle;
    std::set<std::string> extensions;
    VkPhysicalDeviceVulkan13Properties v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &v13};
    VkPhysicalDeviceVulkan11Properties v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &v12};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v11};
};

OptionalFeatures find_features(const Report& report, std::vector<std::string_view>& missing) {
    Features features({.mesh_shaders = report.extensions.contains(VK_EXT_MESH_SHADER_EXTENSION_NAME),
                       .ray_queries = report.extensions.contains(VK_KHR_RAY_QUERY_EXTENSION_NAME),
                       .ray_pipelines = report.extensions.contains(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME)});
    vkGetPhysicalDeviceFeatures2(report.handle, &features.all);
    const std::vector<Need> needs = needs_in(features.all.features, features.v11, features.v12, features.v13);
    OptionalFeatures has;
    for (const Need& need : needs) {
        if (need.needed_by) has.*need.needed_by = true;
    }
    for (const Need& need : needs) {
        if (need.needed_by) has.*need.needed_by &= *need.feature != VK_FALSE;
        if (!need.needed_by && !*need.feature) missing.push_back(need.name);
    }

    constexpr VkSubgroupFeatureFlags operations = VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT;
    constexpr VkShaderStageFlags stages = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    has.subgroups = (report.v11.subgroupSupportedOperations & operations) == operations &&
                    (report.v11.subgroupSupportedStages & stages) == stages;
    constexpr VkFormatFeatureFlags blending =
        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    has.float32_blending = report.allows(Format::rgba32f, blending) && report.allows(Format::rg32f, blending);

    // Some are of use only with others.
    has.scalar_layout &= report.all.properties.limits.maxPerStageDescriptorStorageBuffers >= usual_bindings;
    has.addresses &= has.scalar_layout;
    has.int64_atomics &= has.addresses;
    has.block_compression &= has.texture_array;
    has.mesh_shaders &= has.wireframe && features.mesh.meshShader && features.mesh.taskShader;
    const bool has_structures = has.addresses && features.structures.accelerationStructure;
    has.ray_queries = has_structures && features.queries.rayQuery;
    has.ray_pipelines = has_structures && features.ray_pipelines.rayTracingPipeline &&
                        features.ray_pipelines.rayTracingPipelineTraceRaysIndirect;
    return has;
}

// Vulkan promises all else that Lambent does with its formats.
void check_formats_and_limits(const Report& report, std::vector<std::string_view>& missing) {
    const VkPhysicalDeviceLimits& limits = report.all.properties.limits;
    for (const auto& [name, present] :
         {std::pair{"32-bit depth", report.allows(Format::depth32, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)},
          {"16 storage buffers in a stage", limits.maxPerStageDescriptorStorageBuffers >= baseline_bindings},
          {"256 invocations in a workgroup", limits.maxComputeWorkGroupInvocations >= 256}}) {
        if (!present) missing.emplace_back(name);
    }
}

void find_limits(const Report& report, Capabilities& can) {
    const VkPhysicalDeviceLimits& limits = report.all.properties.limits;
    const std::uint32_t bindings = is_held_to_baseline() ? baseline_bindings : usual_bindings;
    can.max_image_side = limits.maxImageDimension2D;
    can.vertex_snap = 1.0f / static_cast<float>(1u << std::min(limits.subPixelPrecisionBits, 8u));
    can.max_stage_buffers = std::min(bindings, limits.maxPerStageDescriptorStorageBuffers);
    can.max_stage_images =
        std::min({bindings, limits.maxPerStageDescriptorSampledImages, limits.maxPerStageDescriptorSamplers});
    can.max_textures =
        !can.texture_array
            ? most_textures
            : std::min({most_textures + bindings, report.v12.maxPerStageDescriptorUpdateAfterBindSampledImages,
                        report.v12.maxPerStageDescriptorUpdateAfterBindSamplers}) -
                  bindings;
    can.max_bound_bytes = limits.maxStorageBufferRange;
    can.max_buffer_bytes = std::min(report.v11.maxMemoryAllocationSize, report.v13.maxBufferSize);
}

}  // namespace

void check(VkResult result, std::string_view action) {
    if (result >= 0) return;
    const std::string cause = result == VK_ERROR_OUT_OF_HOST_MEMORY     ? "out of memory"
                              : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? "out of device memory"
                              : result == VK_ERROR_DEVICE_LOST          ? "the device was lost"
                              : result == VK_ERROR_LAYER_NOT_PRESENT
                                  ? "the validation layer is not installed"
                                  : text("Vulkan error {}", std::to_underlying(result));
    throw Error(text("cannot {}: {}", action, cause), Error::Kind::device);
}

Features::Features(const OptionalFeatures& wanted) {
    const auto chain = [&](auto& features, const char* extension) {
        features.pNext = std::exchange(v13.pNext, &features);
        extensions.push_back(extension);
    };
    if (wanted.mesh_shaders) chain(mesh, VK_EXT_MESH_SHADER_EXTENSION_NAME);
    if (wanted.ray_queries) chain(queries, VK_KHR_RAY_QUERY_EXTENSION_NAME);
    if (wanted.ray_pipelines) chain(ray_pipelines, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    if (wanted.ray_queries || wanted.ray_pipelines) {
        chain(structures, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
        extensions.push_back(VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME);
    }
}

void enable_features(const OptionalFeatures& optional, VkPhysicalDeviceFeatures& v10,
                     VkPhysicalDeviceVulkan11Features& v11, VkPhysicalDeviceVulkan12Features& v12,
                     VkPhysicalDeviceVulkan13Features& v13) {
    for (const Need& need : needs_in(v10, v11, v12, v13)) {
        if (!need.needed_by || optional.*need.needed_by) *need.feature = VK_TRUE;
    }
}

Adapter describe_adapter(VkPhysicalDevice handle, VkSurfaceKHR surface) {
    Adapter adapter{handle};
    Capabilities& can = adapter.capabilities;
    DeviceInfo& info = can.info;
    vkGetPhysicalDeviceProperties(handle, &adapter.properties);
    info.backend = "vulkan";
    info.name = adapter.properties.deviceName;
    info.is_cpu = adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3) {
        info.missing = "Vulkan 1.3";
        return adapter;
    }

    const Report report(handle);
    info.driver = text("{} {}", std::string_view(report.v12.driverName), std::string_view(report.v12.driverInfo));
    info.subgroup_size = report.v11.subgroupSize;
    adapter.families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, handle);
    find_queues(adapter);
    adapter.is_lavapipe = report.v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
    adapter.uses_host_memory =
        adapter.is_lavapipe && report.extensions.contains(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);
    adapter.is_portability_subset = report.extensions.contains("VK_KHR_portability_subset");

    std::vector<std::string_view> missing;
    const OptionalFeatures offered = find_features(report, missing);
    if (!is_held_to_baseline()) static_cast<OptionalFeatures&>(can) = offered;
    find_limits(report, can);
    adapter.needs_whole_tables = report.v12.driverID == VK_DRIVER_ID_GOOGLE_SWIFTSHADER;
    if (adapter.needs_whole_tables && can.texture_array) can.max_textures = std::min(can.max_textures, 4096u);
    info.features = feature_names(can);

    check_formats_and_limits(report, missing);
    if (!can.queue_families[0]) missing.emplace_back("a graphics queue");
    VkBool32 presents = VK_FALSE;
    if (surface && report.extensions.contains(VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        vkGetPhysicalDeviceSurfaceSupportKHR(handle, can.queue_families[0].value_or(0), surface, &presents);
    if (surface && !presents) missing.emplace_back("a way to this display");
    info.missing = join(missing);
    return adapter;
}

Adapter adapter_of(const VulkanHost& host) {
    if (!host.instance || !host.physical_device || !host.device)
        throw Error("a host gives an instance, a physical device and a device", Error::Kind::usage);
    Adapter adapter = describe_adapter(host.physical_device);
    Capabilities& can = adapter.capabilities;
    if (!can.info.missing.empty())
        throw Error(text("{} lacks {}", can.info.name, can.info.missing), Error::Kind::device);
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    if (host.queue_family >= adapter.families.size() ||
        (adapter.families[host.queue_family].queueFlags & needed) != needed)
        throw Error(text("queue family {} does not both draw and compute", host.queue_family), Error::Kind::usage);
    can.queue_families = {host.queue_family};
    can.mesh_shaders &= host.mesh_shaders;
    can.ray_queries &= host.ray_queries;
    can.ray_pipelines = can.block_compression = adapter.uses_host_memory = false;
    can.info.features = feature_names(can);
    return adapter;
}

}  // namespace lambent::gpu

void lambent::require_features(VkPhysicalDeviceFeatures& v10, VkPhysicalDeviceVulkan11Features& v11,
                               VkPhysicalDeviceVulkan12Features& v12, VkPhysicalDeviceVulkan13Features& v13,
                               VkPhysicalDevice device) {
    if (device) return gpu::enable_features(gpu::describe_adapter(device).capabilities, v10, v11, v12, v13);
    for (const gpu::Need& need : gpu::needs_in(v10, v11, v12, v13)) {
        if (need.needed_by != &gpu::OptionalFeatures::block_compression) *need.feature = VK_TRUE;
    }
}
