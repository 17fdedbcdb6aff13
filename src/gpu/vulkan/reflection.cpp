#include "gpu/vulkan/reflection.h"

#include <optional>

#include "gpu/vulkan/spirv.h"

namespace lambent::gpu {
namespace {

VkShaderStageFlagBits stage_of(spv::ExecutionModel model) {
    switch (model) {
        using enum spv::ExecutionModel;
        case Vertex: return VK_SHADER_STAGE_VERTEX_BIT;
        case TaskEXT: return VK_SHADER_STAGE_TASK_BIT_EXT;
        case MeshEXT: return VK_SHADER_STAGE_MESH_BIT_EXT;
        case Fragment: return VK_SHADER_STAGE_FRAGMENT_BIT;
        case RayGenerationKHR: return VK_SHADER_STAGE_RAYGEN_BIT_KHR;
        case ClosestHitKHR: return VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
        case MissKHR: return VK_SHADER_STAGE_MISS_BIT_KHR;
        default: return VK_SHADER_STAGE_COMPUTE_BIT;
    }
}

}  // namespace

ShaderInterface reflect(std::span<const std::uint32_t> module) {
    struct Id {
        std::string_view name;
        std::string_view first_member;
        std::optional<std::uint32_t> set;
        std::uint32_t binding = 0;
        std::uint32_t target = 0;  // a variable's type; what a pointer type points to
        spv::StorageClass storage{};
        VkDescriptorType descriptor = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;  // for a type that is not a block
        bool used = false;
    };
    ShaderInterface found;
    std::vector<Id> ids(module[spirv::bound_word]);
    for (const spirv::Words words : spirv::instructions_of(module)) {
        const auto string_at = [&](std::size_t word) { return reinterpret_cast<const char*>(&words[word]); };
        switch (spirv::op_of(words)) {
            using enum spv::Op;
            case OpEntryPoint: found.stage = stage_of(spv::ExecutionModel{words[1]}); break;
            case OpName: ids[words[1]].name = string_at(2); break;
            case OpMemberName:
                if (words[2] == 0) ids[words[1]].first_member = string_at(3);
                break;
            case OpDecorate:
                if (spv::Decoration{words[2]} == spv::Decoration::DescriptorSet) ids[words[1]].set = words[3];
                if (spv::Decoration{words[2]} == spv::Decoration::Binding) ids[words[1]].binding = words[3];
                break;
            case OpTypeImage: ids[words[1]].descriptor = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE; break;
            case OpTypeAccelerationStructureKHR:
                ids[words[1]].descriptor = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
                break;
            case OpTypePointer: ids[words[1]].target = words[3]; break;
            case OpVariable:
                ids[words[2]].target = words[1];
                ids[words[2]].storage = spv::StorageClass{words[3]};
                break;
            case OpLoad:
            case OpAccessChain:
            case OpArrayLength:
            case OpImageTexelPointer: ids[words[3]].used = true; break;
            case OpFunctionCall:
                for (const std::uint32_t argument : words.subspan(4)) ids[argument].used = true;
                break;
            default: break;
        }
    }

    for (const Id& id : ids) {
        if (!id.set || !id.used) continue;
        const Id& type = ids[ids[id.target].target];
        found.variables.push_back({std::string(id.name.empty() ? type.first_member : id.name), *id.set, id.binding,
                                   id.storage == spv::StorageClass::Uniform         ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                   : id.storage == spv::StorageClass::StorageBuffer ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                                                                    : type.descriptor});
    }
    return found;
}

}  // namespace lambent::gpu
