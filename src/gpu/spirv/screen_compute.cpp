#include "gpu/spirv/screen_compute.h"

#include <algorithm>
#include <bit>
#include <string>

#include "gpu/spirv/patcher.h"

namespace lambent::gpu::spirv {
namespace {

using enum spv::Op;
using spv::Decoration;
using spv::StorageClass;

constexpr Word first_output_binding = 60;

bool is_varying(Word storage) {
    return StorageClass{storage} == StorageClass::Input || StorageClass{storage} == StorageClass::Output;
}

struct Output {
    Word variable;
    Word image;
    Word image_type;
};

std::vector<Output> declare_outputs(Patcher& out) {
    const Module& module = out.module;
    std::vector<Output> outputs;
    for (const Word variable : module.globals) {
        if (module.storage_of(variable) != StorageClass::Output) continue;
        const Word type = module.pointee(variable);
        const Word scalar = module.kind(type) == OpTypeVector ? module.definition(type)[2] : type;
        const Word image_type = out.type(OpTypeImage, scalar, spv::Dim::Dim2D, 0, 0, 0, 2, spv::ImageFormat::Unknown);
        const Word image = out.global(OpVariable, out.type(OpTypePointer, StorageClass::UniformConstant, image_type),
                                      StorageClass::UniformConstant);
        const Word location = module.decoration(variable, Decoration::Location).value_or(0);
        out.bind(image, "output" + std::to_string(location), 2, first_output_binding + location);
        out.annotate(OpDecorate, image, Decoration::NonReadable);
        outputs.push_back({variable, image, image_type});
    }
    return outputs;
}

// Gives the inputs what the rasteriser would: gl_FragCoord, and the clip position from screen.vert.
void put_inputs(Patcher& out, Word pixel, Word size) {
    const Module& module = out.module;
    const Word scalar = out.type(OpTypeFloat, 32);
    const Word vec2 = out.type(OpTypeVector, scalar, 2);
    const auto both = [&](float value) {
        const Word one = out.global(OpConstant, scalar, std::bit_cast<Word>(value));
        return out.global(OpConstantComposite, vec2, one, one);
    };
    const Word middle = out.emit(OpFAdd, vec2, out.emit(OpConvertUToF, vec2, pixel), both(0.5f));
    for (const Word variable : module.globals) {
        if (module.storage_of(variable) != StorageClass::Input) continue;
        if (module.decoration(variable, Decoration::BuiltIn)) {
            out.put(OpStore, variable, out.emit(OpCompositeConstruct, module.pointee(variable), middle, both(0.0f)));
            continue;
        }
        const Word share = out.emit(OpFDiv, vec2, middle, out.emit(OpConvertUToF, vec2, size));
        out.put(OpStore, variable, out.emit(OpFSub, vec2, out.emit(OpFAdd, vec2, share, share), both(1.0f)));
    }
}

void put_entry(Patcher& out, Word entry) {
    const Module& module = out.module;
    const std::vector<Output> outputs = declare_outputs(out);
    const Word uvec2 = out.type(OpTypeVector, out.uint_type(), 2);
    const Word uvec3 = out.type(OpTypeVector, out.uint_type(), 3);
    const Word boolean = out.type(OpTypeBool);
    const Word invocation =
        out.global(OpVariable, out.new_type(OpTypePointer, StorageClass::Input, uvec3), StorageClass::Input);
    out.annotate(OpDecorate, invocation, Decoration::BuiltIn, spv::BuiltIn::GlobalInvocationId);

    const Words shade = module.definition(module.entry_point[2]);
    out.put(OpFunction, shade[1], entry, 0, shade[4]);
    out.put(OpLabel, out.new_id());
    const Word id = out.emit(OpLoad, uvec3, invocation);
    const Word pixel = out.emit(OpVectorShuffle, uvec2, id, id, 0, 1);
    const Word size = out.emit(OpImageQuerySize, uvec2, out.emit(OpLoad, outputs[0].image_type, outputs[0].image));
    const Word is_inside =
        out.emit(OpAll, boolean, out.emit(OpULessThan, out.type(OpTypeVector, boolean, 2), pixel, size));
    const Word inside = out.new_id();
    const Word end = out.new_id();
    out.put(OpSelectionMerge, end, 0);
    out.put(OpBranchConditional, is_inside, inside, end);
    out.put(OpLabel, inside);
    put_inputs(out, pixel, size);
    out.emit(OpFunctionCall, shade[1], shade[2]);
    for (const auto& [variable, image, image_type] : outputs)
        out.put(OpImageWrite, out.emit(OpLoad, image_type, image), pixel,
                out.emit(OpLoad, module.pointee(variable), variable));
    out.put(OpBranch, end);
    out.put(OpLabel, end);
    out.put(OpReturn);
    out.put(OpFunctionEnd);
}

}  // namespace

bool can_run_as_compute(Words fragment_shader) {
    constexpr spv::Op for_fragments[] = {OpKill,
                                         OpTerminateInvocation,
                                         OpDemoteToHelperInvocation,
                                         OpImageSampleImplicitLod,
                                         OpImageSampleDrefImplicitLod,
                                         OpImageSampleProjImplicitLod,
                                         OpImageQueryLod};
    return std::ranges::none_of(Module(fragment_shader).instructions, [&](Words in) {
        return (op_of(in) >= OpDPdx && op_of(in) <= OpFwidthCoarse) || std::ranges::contains(for_fragments, op_of(in));
    });
}

std::vector<Word> as_compute(Words fragment_shader) {
    const Module module(fragment_shader);
    Patcher out(module);
    const Word entry = out.new_id();
    out.rewrite([&](Words in) {
        switch (op_of(in)) {
            case OpCapability:
                if (spv::Capability{in[1]} != spv::Capability::Shader) break;
                out.put(OpCapability, spv::Capability::ImageQuery);
                out.put(OpCapability, spv::Capability::StorageImageWriteWithoutFormat);
                break;
            case OpEntryPoint: return out.put(OpEntryPoint, spv::ExecutionModel::GLCompute, entry, in[3], in[4]);
            case OpExecutionMode:
                return out.put(OpExecutionMode, entry, spv::ExecutionMode::LocalSize, screen_group_side,
                               screen_group_side, 1);
            case OpDecorate:
                if (module.kind(in[1]) == OpVariable && is_varying(module.definition(in[1])[3])) return;
                break;
            case OpTypePointer:
                if (is_varying(in[2])) return out.put(OpTypePointer, in[1], StorageClass::Private, in[3]);
                break;
            case OpVariable:
                if (is_varying(in[3])) return out.put(OpVariable, in[1], in[2], StorageClass::Private);
                break;
            default: break;
        }
        out.keep(in);
    });
    put_entry(out, entry);
    return out.finish();
}

}  // namespace lambent::gpu::spirv
