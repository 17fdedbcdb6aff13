#pragma once

#include "gpu/vulkan/objects.h"

namespace lambent::gpu {

struct VulkanAcceleration : VulkanBuffer {
    VulkanAcceleration(const std::shared_ptr<Context>& context, const AccelerationDesc& description,
                       std::uint64_t bytes);

    AccelerationDesc desc;
    VkAccelerationStructureKHR structure = VK_NULL_HANDLE;
    VkQueryPool compacted_size = VK_NULL_HANDLE;  // if it compacts
};

Acceleration make_acceleration(const std::shared_ptr<Context>& context, const AccelerationDesc& desc);
Acceleration make_compacted(const std::shared_ptr<Context>& context, const VulkanAcceleration& built);
void record_builds(const Context& context, VkCommandBuffer commands, std::span<const AccelerationBuild> builds);

}  // namespace lambent::gpu
