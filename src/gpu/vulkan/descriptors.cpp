// How a command list gives a pipeline's variables their resources.
#include <ranges>

#include "gpu/vulkan/acceleration.h"
#include "gpu/vulkan/commands.h"

namespace lambent::gpu {
namespace {

constexpr std::uint32_t sets_per_pool = 64;
constexpr std::uint32_t max_descriptors_of_a_type = 24;  // in one set

}  // namespace

VkDescriptorSet VulkanCommands::allocate_set(VkDescriptorSetLayout layout) {
    const std::size_t pool = sets_used_++ / sets_per_pool;
    if (pool == descriptor_pools_.size()) {
        constexpr std::uint32_t each = sets_per_pool * max_descriptors_of_a_type;
        std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, each},
                                                {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, each},
                                                {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, each},
                                                {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, each}};
        if (context_.adapter.capabilities.accelerates_rays())
            sizes.push_back({VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR, sets_per_pool});
        descriptor_pools_.push_back(
            cleanup_.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                            {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, sets_per_pool,
                             static_cast<std::uint32_t>(sizes.size()), sizes.data()}));
    }
    const VkDescriptorSetAllocateInfo allocate{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                               descriptor_pools_[pool], 1, &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(context_.device, &allocate, &set), "allocate descriptors");
    return set;
}

VkDescriptorSet VulkanCommands::fill_set(std::uint32_t set, std::span<const Binding::Resource> resources) {
    if (const auto* table = std::get_if<std::shared_ptr<TextureTable>>(resources.data())) {
        held_.push_back(*table);
        return static_cast<const VulkanTextureTable&>(**table).set;
    }

    VkDescriptorSet handle = allocate_set(pipeline_->set_layouts[set]);
    for (const auto& [variable, resource] : std::views::zip(pipeline_->sets[set], resources)) {
        VkDescriptorBufferInfo buffer{};
        VkDescriptorImageInfo image{};
        VkWriteDescriptorSetAccelerationStructureKHR structure{
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr, 1};
        if (variable.kind == ShaderVariable::Kind::acceleration) {
            const auto& range = std::get<BufferRange>(resource);
            hold(range);
            structure.pAccelerationStructures = &static_cast<const VulkanAcceleration&>(*range.buffer).structure;
        } else if (const auto* view = std::get_if<ImageView>(&resource)) {
            hold(view->image);
            image = descriptor_of(context_, *view);
        } else {
            const auto& range = std::get<BufferRange>(resource);
            buffer = {hold(range), range.offset, range.size};
        }
        const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         structure.pAccelerationStructures ? &structure : nullptr,
                                         handle,
                                         variable.binding,
                                         0,
                                         1,
                                         to_vulkan(variable.kind),
                                         &image,
                                         &buffer};
        vkUpdateDescriptorSets(context_.device, 1, &write, 0, nullptr);
    }
    return handle;
}

void VulkanCommands::bind(const PipelineDesc& desc, std::span<const Binding> bindings) {
    pipeline_ = &static_cast<const VulkanPipeline&>(pipelines_.find(desc));
    if (desc.code) held_.push_back(desc.code);
    const BoundSets bound = binder_.bind(device_, desc, *pipeline_, bindings);
    vkCmdBindPipeline(handle_, pipeline_->bind_point, pipeline_->handle);
    for (std::uint32_t set = 0; set < set_count; ++set) {
        if (bound[set].empty()) continue;
        VkDescriptorSet filled = fill_set(set, bound[set]);
        vkCmdBindDescriptorSets(handle_, pipeline_->bind_point, pipeline_->layout, set, 1, &filled, 0, nullptr);
    }
}

}  // namespace lambent::gpu
