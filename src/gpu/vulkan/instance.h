// The Vulkan instance, and the choice among its devices.
#pragma once

#include <mutex>

#include "gpu/device.h"
#include "gpu/vulkan/surface.h"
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
    explicit Features(const Capabilities& wanted);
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

// Those that Lambent cannot draw without, by name.
std::vector<std::pair<std::string_view, VkBool32*>> required_features(VkPhysicalDeviceFeatures& v10,
                                                                      VkPhysicalDeviceVulkan11Features& v11,
                                                                      VkPhysicalDeviceVulkan12Features& v12,
                                                                      VkPhysicalDeviceVulkan13Features& v13);

struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    std::vector<VkQueueFamilyProperties> families;
    Capabilities capabilities;
    bool uses_host_memory = false;
};

// With no more than the host has enabled.
Adapter adapter_of(const VulkanHost& host);

class Instance {
public:
    explicit Instance(const DeviceOptions& options);
    explicit Instance(VkInstance hosts) : handle_(hosts), is_borrowed_(true) {}
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    VkInstance handle() const { return handle_; }
    bool is_borrowed() const { return is_borrowed_; }
    // Null with no window.
    VkSurfaceKHR surface() const { return surface_; }
    // Best first.
    std::vector<Adapter> adapters() const;
    Adapter choose(std::string_view choice) const;
    // Throws if the validation layer has said anything since the last call.
    void check_messages();

private:
    VkInstance handle_ = VK_NULL_HANDLE;
    bool is_borrowed_ = false;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    std::mutex messages_mutex_;
    std::string messages_;
};

}  // namespace lambent::gpu
