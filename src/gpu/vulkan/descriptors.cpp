// How a command list gives a pipeline's variables their resources.
#include <algorithm>
#include <cstring>
#include <ranges>

#include "core/text.h"
#include "gpu/spirv/flattening.h"
#include "gpu/vulkan/acceleration.h"
#include "gpu/vulkan/commands.h"

namespace lambent::gpu {
namespace {

constexpr std::uint32_t sets_per_pool = 64;
constexpr std::uint32_t max_descriptors_of_a_type = 24;  // in one set

// Whether it holds a resource, and one of the kind that a shader's variable is.
bool suits(const Binding& binding, bool is_table, VkDescriptorType type) {
    if (const auto* table = std::get_if<std::shared_ptr<TextureTable>>(&binding.resource)) return is_table && *table;
    const bool is_image = type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER || type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    if (const auto* view = std::get_if<ImageView>(&binding.resource)) return !is_table && is_image && view->image;
    return !is_image && std::get<BufferRange>(binding.resource).buffer;
}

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

VkDescriptorSet VulkanCommands::fill_set(std::uint32_t set, std::span<const Binding> bindings) {
    const bool is_table = set == texture_set && context_.texture_layout;
    const auto resource_for = [&](const ShaderVariable& variable) -> const auto& {
        const auto found = std::ranges::find(bindings, variable.name, &Binding::name);
        const Binding* binding = found == bindings.end() ? nullptr : &*found;
        if (binding && std::holds_alternative<Blank>(binding->resource)) binding = &blanks_.for_variable(variable);
        if (!binding || !suits(*binding, is_table, variable.type))
            throw Error(text("nothing is bound to the shader's \"{}\"", variable.name), Error::Kind::device);
        return binding->resource;
    };
    if (is_table) {
        const auto& table = std::get<std::shared_ptr<TextureTable>>(resource_for(pipeline_->sets[set][0]));
        held_.push_back(table);
        return static_cast<const VulkanTextureTable&>(*table).set;
    }

    VkDescriptorSet handle = allocate_set(pipeline_->set_layouts[set]);
    for (const ShaderVariable& variable : pipeline_->sets[set]) {
        const auto& resource = resource_for(variable);
        VkDescriptorBufferInfo buffer{};
        VkDescriptorImageInfo image{};
        VkWriteDescriptorSetAccelerationStructureKHR structure{
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr, 1};
        if (variable.type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR) {
            const auto& range = std::get<BufferRange>(resource);
            hold(range);
            structure.pAccelerationStructures = &static_cast<const VulkanAcceleration&>(*range.buffer).structure;
        } else if (const auto* view = std::get_if<ImageView>(&resource)) {
            hold(view->image);
            image = descriptor_of(context_, *view);
        } else {
            const auto& range = std::get<BufferRange>(resource);
            const std::uint64_t limit = context_.adapter.capabilities.max_bound_bytes;
            if (range.size > limit)
                throw Error(
                    text("the scene's {} take more than the device's limit of {} MB", variable.name, limit >> 20),
                    Error::Kind::device);
            buffer = {hold(range), range.offset, range.size};
        }
        const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         structure.pAccelerationStructures ? &structure : nullptr,
                                         handle,
                                         variable.binding,
                                         0,
                                         1,
                                         variable.type,
                                         &image,
                                         &buffer};
        vkUpdateDescriptorSets(context_.device, 1, &write, 0, nullptr);
    }
    return handle;
}

// What with_flat_blocks asks for. A frame's uploads mostly lie in one block of the ring, and else are copied into one.
std::array<Binding, 2> VulkanCommands::merge_uploads(std::span<const Binding> bindings) {
    std::map<std::uint32_t, BufferRange> ranges;
    for (const ShaderVariable& variable : pipeline_->merged_uploads) {
        const auto found = std::ranges::find(bindings, variable.name, &Binding::name);
        if (found != bindings.end() && std::holds_alternative<Blank>(found->resource)) continue;
        const BufferRange* range = found == bindings.end() ? nullptr : std::get_if<BufferRange>(&found->resource);
        if (!range || !range->buffer || !range->buffer->mapped)
            throw Error(text("no upload is bound to the shader's \"{}\"", variable.name), Error::Kind::device);
        ranges[variable.binding] = *range;
    }

    const auto all = std::views::values(ranges);
    if (std::ranges::any_of(all, [&](const BufferRange& range) { return range.buffer != all.front().buffer; })) {
        const BufferRange room =
            device_.scratch(std::ranges::fold_left(all | std::views::transform(&BufferRange::size), 0uz, std::plus()));
        for (std::uint64_t offset = room.offset; BufferRange& range : all) {
            std::memcpy(room.buffer->mapped + offset, range.buffer->mapped + range.offset, range.size);
            range = {room.buffer, std::exchange(offset, offset + range.size), range.size};
        }
    }
    const BufferRange places = device_.scratch(spirv::most_uploads * sizeof(glm::uvec4));
    std::ranges::fill(places.mapped<glm::uvec4>(), glm::uvec4(0));
    for (const auto& [binding, range] : ranges)
        places.mapped<glm::uvec4>()[binding] = {range.offset / 4, range.size / 4, 0, 0};
    return {{{"upload_words", ranges.empty() ? places : BufferRange(all.front().buffer)}, {"upload_places", places}}};
}

void VulkanCommands::bind_sets(std::span<const Binding> bindings) {
    for (std::uint32_t set = 0; set < pipeline_->sets.size(); ++set) {
        if (pipeline_->sets[set].empty()) continue;
        const bool is_merged = set == spirv::upload_set && !pipeline_->merged_uploads.empty();
        VkDescriptorSet filled = is_merged ? fill_set(set, merge_uploads(bindings)) : fill_set(set, bindings);
        vkCmdBindDescriptorSets(handle_, pipeline_->bind_point, pipeline_->layout, set, 1, &filled, 0, nullptr);
    }
}

}  // namespace lambent::gpu
