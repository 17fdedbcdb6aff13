#include "gpu/vulkan/acceleration.h"

#include "core/math.h"

namespace lambent::gpu {
namespace {

static_assert(sizeof(AccelerationInstance) == sizeof(VkAccelerationStructureInstanceKHR));

constexpr std::uint64_t scratch_alignment = 256;  // the most that Vulkan lets a device ask for

VkAccelerationStructureTypeKHR type_of(const AccelerationDesc& desc) {
    return desc.is_top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
}

// All is opaque, because it is trace() that looks for holes.
VkAccelerationStructureGeometryKHR geometry_of(const AccelerationDesc& desc, const AccelerationBuild& build) {
    VkAccelerationStructureGeometryKHR geometry{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = desc.is_top ? VK_GEOMETRY_TYPE_INSTANCES_KHR : VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .flags = VK_GEOMETRY_OPAQUE_BIT_KHR};
    if (desc.is_top) {
        geometry.geometry.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                                       .data = {build.items}};
    } else {
        geometry.geometry.triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                                       .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                                       .vertexData = {build.positions},
                                       .vertexStride = sizeof(Vec3),
                                       .maxVertex = desc.vertex_count - 1,
                                       .indexType = VK_INDEX_TYPE_UINT32,
                                       .indexData = {build.items}};
    }
    return geometry;
}

VkAccelerationStructureBuildGeometryInfoKHR build_info(const AccelerationDesc& desc,
                                                       const VkAccelerationStructureGeometryKHR& geometry) {
    return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
            .type = type_of(desc),
            .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR |
                     when(desc.compacts, VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR) |
                     when(desc.refits, VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR),
            .geometryCount = 1,
            .pGeometries = &geometry};
}

Acceleration make_sized(const std::shared_ptr<Context>& context, const AccelerationDesc& desc, std::uint64_t bytes) {
    const auto made = std::make_shared<VulkanAcceleration>(context, desc, bytes);
    const VkAccelerationStructureDeviceAddressInfoKHR query{
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr, made->structure};
    return {made, context->rays.address_of(context->device, &query)};
}

void record_sizes(const Context& context, VkCommandBuffer commands, std::span<const AccelerationBuild> builds) {
    const VkMemoryBarrier2 built{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                 nullptr,
                                 VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR,
                                 VK_ACCESS_2_ACCELERATION_STRUCTURE_WRITE_BIT_KHR,
                                 VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR,
                                 VK_ACCESS_2_ACCELERATION_STRUCTURE_READ_BIT_KHR};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &built};
    bool has_waited = false;
    for (const AccelerationBuild& build : builds) {
        const auto& target = static_cast<const VulkanAcceleration&>(*build.target);
        if (!target.desc.compacts) continue;
        if (!std::exchange(has_waited, true)) vkCmdPipelineBarrier2(commands, &dependency);
        context.rays.measure_built(commands, 1, &target.structure,
                                   VK_QUERY_TYPE_ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR, target.compacted_size, 0);
    }
}

}  // namespace

VulkanAcceleration::VulkanAcceleration(const std::shared_ptr<Context>& context, const AccelerationDesc& description,
                                       std::uint64_t bytes)
    : VulkanBuffer(context, bytes, Heap::device, nullptr), desc(description) {
    structure = cleanup.create(context->rays.create_structure, context->rays.destroy_structure,
                               {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                .buffer = handle,
                                .size = bytes,
                                .type = type_of(desc)});
    if (!desc.compacts) return;
    compacted_size = cleanup.create(vkCreateQueryPool, vkDestroyQueryPool,
                                    {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR,
                                     .queryCount = 1});
    vkResetQueryPool(context->device, compacted_size, 0, 1);
}

Acceleration make_acceleration(const std::shared_ptr<Context>& context, const AccelerationDesc& desc) {
    const VkAccelerationStructureGeometryKHR geometry = geometry_of(desc, {});
    const VkAccelerationStructureBuildGeometryInfoKHR info = build_info(desc, geometry);
    VkAccelerationStructureBuildSizesInfoKHR sizes{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    context->rays.measure_build(context->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &desc.count,
                                &sizes);
    Acceleration made = make_sized(context, desc, sizes.accelerationStructureSize);
    made.scratch_bytes = std::max(sizes.buildScratchSize, sizes.updateScratchSize) + scratch_alignment;
    return made;
}

Acceleration make_compacted(const std::shared_ptr<Context>& context, const VulkanAcceleration& built) {
    std::uint64_t bytes = 0;
    check(vkGetQueryPoolResults(context->device, built.compacted_size, 0, 1, sizeof(bytes), &bytes, sizeof(bytes),
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "measure an acceleration structure");
    return make_sized(context, {.count = built.desc.count, .vertex_count = built.desc.vertex_count}, bytes);
}

void record_builds(const Context& context, VkCommandBuffer commands, std::span<const AccelerationBuild> builds) {
    std::vector<VkAccelerationStructureGeometryKHR> geometries(builds.size());
    std::vector<VkAccelerationStructureBuildGeometryInfoKHR> infos(builds.size());
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges(builds.size());
    std::vector<const VkAccelerationStructureBuildRangeInfoKHR*> range_lists(builds.size());
    for (std::size_t i = 0; i < builds.size(); ++i) {
        const auto& target = static_cast<const VulkanAcceleration&>(*builds[i].target);
        geometries[i] = geometry_of(target.desc, builds[i]);
        infos[i] = build_info(target.desc, geometries[i]);
        infos[i].dstAccelerationStructure = target.structure;
        infos[i].scratchData = {divide_up(builds[i].scratch, scratch_alignment) * scratch_alignment};
        if (builds[i].is_refit) {
            infos[i].mode = VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR;
            infos[i].srcAccelerationStructure = target.structure;
        }
        ranges[i] = {target.desc.count};
        range_lists[i] = &ranges[i];
    }
    context.rays.build(commands, infos.size(), infos.data(), range_lists.data());
    record_sizes(context, commands, builds);
}

}  // namespace lambent::gpu
