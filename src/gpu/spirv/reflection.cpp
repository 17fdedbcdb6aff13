#include "gpu/spirv/reflection.h"

#include <optional>

#include "gpu/spirv/module.h"

namespace lambent::gpu {
namespace {

Stage stage_of(spv::ExecutionModel model) {
    switch (model) {
        using enum spv::ExecutionModel;
        case Vertex: return Stage::vertex;
        case TaskEXT: return Stage::task;
        case MeshEXT: return Stage::mesh;
        case Fragment: return Stage::fragment;
        case RayGenerationKHR: return Stage::ray_generation;
        case ClosestHitKHR: return Stage::ray_hit;
        case MissKHR: return Stage::ray_miss;
        default: return Stage::compute;
    }
}

ShaderVariable describe(const spirv::Module& module, spirv::Word variable) {
    using enum spv::Op;
    using enum ShaderVariable::Kind;
    spirv::Word type = module.pointee(variable);
    ShaderVariable found{std::string(module.variable_name(variable)),
                         module.decoration(variable, spv::Decoration::DescriptorSet).value_or(0),
                         module.decoration(variable, spv::Decoration::Binding).value_or(0)};
    const spv::StorageClass storage = module.storage_of(variable);
    if (storage == spv::StorageClass::Uniform) found.kind = uniforms;
    if (storage == spv::StorageClass::StorageBuffer) found.kind = storage_buffer;
    if (module.kind(type) == OpTypeAccelerationStructureKHR) found.kind = acceleration;
    if (module.kind(type) == OpTypeImage) found.kind = storage_image;
    const auto is = [&](spv::Decoration which) {
        return module.decoration(variable, which) || module.member_decoration(type, 0, which);
    };
    found.may_be_read = !is(spv::Decoration::NonReadable);
    found.may_be_written =
        (found.kind == storage_buffer || found.kind == storage_image) && !is(spv::Decoration::NonWritable);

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
        described.stages = bit_of(found.stage);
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
