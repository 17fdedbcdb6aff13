#include "gpu/vulkan/reflection.h"

#include <optional>

#include "gpu/spirv/module.h"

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

ShaderVariable describe(const spirv::Module& module, spirv::Word variable) {
    using enum spv::Op;
    spirv::Word type = module.pointee(variable);
    ShaderVariable found{std::string(module.variable_name(variable)),
                         module.decoration(variable, spv::Decoration::DescriptorSet).value_or(0),
                         module.decoration(variable, spv::Decoration::Binding).value_or(0)};
    const spv::StorageClass storage = module.storage_of(variable);
    if (storage == spv::StorageClass::Uniform) found.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    if (storage == spv::StorageClass::StorageBuffer) found.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    if (module.kind(type) == OpTypeAccelerationStructureKHR) found.type = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    if (module.kind(type) == OpTypeImage) found.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;

    if (module.kind(type) == OpTypeSampledImage) type = module.definition(type)[2];
    if (const spirv::Words image = module.definition(type); module.kind(type) == OpTypeImage) {
        if (module.kind(image[2]) == OpTypeInt) found.blank_format = Format::rgba32u;
        if (image[4] == 1) found.blank_format = Format::depth32;
    }
    return found;
}

}  // namespace

ShaderInterface reflect(std::span<const std::uint32_t> words) {
    const spirv::Module module(words);
    ShaderInterface found{stage_of(spv::ExecutionModel{module.entry_point[1]})};
    for (const spirv::Word variable : module.globals) {
        if (!module.decoration(variable, spv::Decoration::DescriptorSet)) continue;
        ShaderVariable described = describe(module, variable);
        described.stages = found.stage;
        found.declared.push_back(described.name);
        if (module.is_used(variable)) found.variables.push_back(described);
    }
    for (const spirv::Words in : module.instructions) {
        const spv::Op op = spirv::op_of(in);
        if (op < spv::Op::OpSpecConstantTrue || op > spv::Op::OpSpecConstant) continue;
        const std::optional<spirv::Word> id = module.decoration(in[2], spv::Decoration::SpecId);
        if (id && !module.name(in[2]).empty())
            found.constants.push_back(
                {std::string(module.name(in[2])), *id,
                 op == spv::Op::OpSpecConstant ? in[3] : spirv::Word{op == spv::Op::OpSpecConstantTrue}});
    }
    return found;
}

}  // namespace lambent::gpu
