// What a physical device can do.
#pragma once

#include "gpu/device.h"
#include "lambent/vulkan.h"

namespace lambent::gpu {

// Throws a device Error that says what was being done.
void check(VkResult result, std::string_view action);

// The list that a Vulkan query gives when it is asked twice.
template <class T, class Query, class... Arguments>
std::vector<T> enumerate(Query query, Arguments... arguments) {
    std::uint32_t count = 0;
    query(arguments..., &count, nullptr);
    std::vector<T> items(count);
    query(arguments..., &count, items.data());
    return items;
}

// The feature structures, chained: the core ones, and those of the extensions that are asked for.
struct Features {
    explicit Features(const OptionalFeatures& wanted);
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;

    VkPhysicalDeviceMeshShaderFeaturesEXT mesh{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR};
    VkPhysicalDeviceRayQueryFeaturesKHR queries{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR ray_pipelines{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
    VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
    VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};
    std::vector<const char*> extensions;
};

// Switches on those that Lambent cannot draw without, and those behind the optional features given.
void enable_features(const OptionalFeatures& optional, VkPhysicalDeviceFeatures& v10,
                     VkPhysicalDeviceVulkan11Features& v11, VkPhysicalDeviceVulkan12Features& v12,
                     VkPhysicalDeviceVulkan13Features& v13);

struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    std::vector<VkQueueFamilyProperties> families;
    Capabilities capabilities;
    bool is_lavapipe = false;         // which needs some workarounds
    bool needs_whole_tables = false;  // SwiftShader reads as many textures as the layout allows, whatever a set holds
    bool uses_host_memory = false;
    bool is_portability_subset = false;  // it runs on another API, as MoltenVK does
};

// With a surface, it must also be able to show pictures there.
Adapter describe_adapter(VkPhysicalDevice handle, VkSurfaceKHR surface = VK_NULL_HANDLE);
// With no more than the host has enabled.
Adapter adapter_of(const VulkanHost& host);

}  // namespace lambent::gpu
