// For a program that has its own Vulkan device. lambent.h leaves this header out.
#pragma once

#include <vulkan/vulkan.h>

#include "lambent/renderer.h"

namespace lambent {

// Switches on what Lambent uses, beside what is on already. Create the device with these. Given the physical device,
// it leaves off the optional features which that lacks.
void require_features(VkPhysicalDeviceFeatures& v10, VkPhysicalDeviceVulkan11Features& v11,
                      VkPhysicalDeviceVulkan12Features& v12, VkPhysicalDeviceVulkan13Features& v13,
                      VkPhysicalDevice device = VK_NULL_HANDLE);

// All of it stays the host's, and must outlive the renderer.
struct VulkanHost {
    VkInstance instance = VK_NULL_HANDLE;  // of Vulkan 1.3 or later
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;  // that draws and computes
    std::uint32_t queue_index = 0;
    bool mesh_shaders = false;  // VK_EXT_mesh_shader is enabled, with task shaders
    bool ray_queries = false;   // VK_KHR_ray_query and VK_KHR_acceleration_structure are enabled
};

// The first level and layer of an image with one sample and VK_IMAGE_USAGE_TRANSFER_DST_BIT. All of it is replaced.
struct VulkanTarget {
    VkImage image = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;  // any colour format that can be blitted to, but not one of integers
    Size size;
    VkImageLayout layout = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL;  // that it is left in
};

class EmbeddedRenderer {
public:
    explicit EmbeddedRenderer(const VulkanHost& host);
    EmbeddedRenderer(EmbeddedRenderer&&) noexcept;
    EmbeddedRenderer& operator=(EmbeddedRenderer&&) noexcept;
    ~EmbeddedRenderer();

    const DeviceInfo& device() const;
    // Submits to the host's queue, which no other thread may use meanwhile. The image is written after all that was
    // submitted there before, and before all that comes after. In motion this may return while the device still works.
    // The size is the target's, and the Frame has no picture.
    Frame render(Scene& scene, const VulkanTarget& target, RenderOptions options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lambent
