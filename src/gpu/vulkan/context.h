// The logical device. Everything made on it shares ownership of it, so they may be destroyed in any order.
#pragma once

#include <atomic>
#include <map>

#include "gpu/vulkan/instance.h"

VK_DEFINE_HANDLE(VmaAllocator)
VK_DEFINE_HANDLE(VmaAllocation)

namespace lambent::gpu {

class Context : public Object {
public:
    explicit Context(const DeviceOptions& options);
    explicit Context(const VulkanHost& host);
    ~Context() override;

    VkSampler sampler(const Sampler& desc);
    // Writes the pipeline cache to the disk, if it has grown.
    void save_pipelines();
    std::uint32_t family_of(Queue queue) const {
        return adapter.capabilities.queue_families[std::to_underlying(queue)].value_or(0);
    }

    Instance instance;
    Adapter adapter;
    std::vector<std::uint32_t> families;  // those in use, each once
    std::uint32_t queue_index = 0;
    VkDevice device = VK_NULL_HANDLE;
    std::mutex queue_mutex;  // among the Devices that share this
    VmaAllocator allocator = VK_NULL_HANDLE;
    VkDescriptorSetLayout texture_layout = VK_NULL_HANDLE;
    VkPipelineCache pipeline_cache = VK_NULL_HANDLE;  // a CPU's driver gains nothing by one
    std::atomic<std::size_t> pipelines_made = 0;
    PFN_vkCmdDrawMeshTasksIndirectEXT draw_mesh_tasks = nullptr;
    struct {
        PFN_vkGetAccelerationStructureBuildSizesKHR measure_build;
        PFN_vkCreateAccelerationStructureKHR create_structure;
        PFN_vkDestroyAccelerationStructureKHR destroy_structure;
        PFN_vkGetAccelerationStructureDeviceAddressKHR address_of;
        PFN_vkCmdBuildAccelerationStructuresKHR build;
        PFN_vkCmdWriteAccelerationStructuresPropertiesKHR measure_built;
        PFN_vkCmdCopyAccelerationStructureKHR copy;
        PFN_vkCreateRayTracingPipelinesKHR create_pipelines;
        PFN_vkGetRayTracingShaderGroupHandlesKHR get_handles;
        PFN_vkCmdTraceRaysKHR trace;
        PFN_vkCmdTraceRaysIndirectKHR trace_indirect;
    } rays{};

private:
    void equip();

    std::mutex sampler_mutex_;
    std::map<Sampler, VkSampler> samplers_;
    std::atomic<std::size_t> saved_cache_bytes_ = 0;
};

}  // namespace lambent::gpu
