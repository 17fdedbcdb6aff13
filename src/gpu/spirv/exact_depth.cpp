#include "gpu/spirv/exact_depth.h"

#include <algorithm>
#include <set>

#include "gpu/spirv/patcher.h"

namespace lambent::gpu::spirv {
namespace {

using enum spv::Op;
using spv::BuiltIn;
using spv::Decoration;
using spv::StorageClass;

Word add_variable(Patcher& out, StorageClass storage, Word type, Decoration decoration, auto value) {
    const Word variable = out.global(OpVariable, out.type(OpTypePointer, storage, type), storage);
    out.annotate(OpDecorate, variable, decoration, value);
    return variable;
}

std::vector<Word> handing_z_on(const Module& module) {
    Patcher out(module);
    const Word real = out.type(OpTypeFloat, 32);
    const Word clip_z = add_variable(out, StorageClass::Output, real, Decoration::Location, clip_z_location);
    out.rewrite_with_end([&](Words in) { out.keep(in); },
                         [&] { out.put(OpStore, clip_z, out.emit(OpLoad, real, out.point_into_position(2))); });
    return out.finish();
}

std::vector<Word> working_depth_out(const Module& module, bool has_depth_buffer) {
    Patcher out(module);
    const Word real = out.type(OpTypeFloat, 32);
    const Word vector = out.type(OpTypeVector, real, 4);
    const auto find_or_add = [&](BuiltIn which, StorageClass storage, Word type) {
        const auto own = std::ranges::find(module.globals, std::to_underlying(which),
                                           [&](Word id) { return module.decoration(id, Decoration::BuiltIn); });
        return own != module.globals.end() ? *own : add_variable(out, storage, type, Decoration::BuiltIn, which);
    };
    const Word clip_z = add_variable(out, StorageClass::Input, real, Decoration::Location, clip_z_location);
    const Word place = find_or_add(BuiltIn::FragCoord, StorageClass::Input, vector);
    const Word tested = has_depth_buffer ? find_or_add(BuiltIn::FragDepth, StorageClass::Output, real) : 0;
    const auto depth = [&] {
        const Word one_over_w = out.emit(OpCompositeExtract, real, out.emit(OpLoad, vector, place), 3);
        return out.emit(OpFMul, real, out.emit(OpLoad, real, clip_z), one_over_w);
    };

    std::set<Word> pointers_to_z;
    out.rewrite_with_start(
        [&] {
            if (tested) out.put(OpStore, tested, depth());
        },
        [&](Words in) {
            const spv::Op op = op_of(in);
            if (op == OpAccessChain && in[3] == place && module.kind(in[4]) == OpConstant &&
                module.definition(in[4])[3] == 2)
                pointers_to_z.insert(in[2]);
            if (op == OpLoad && pointers_to_z.contains(in[3])) return out.put(OpCopyObject, real, in[2], depth());
            if (op != OpLoad || in[3] != place) return out.keep(in);
            const Word whole = out.emit(OpLoad, vector, place);
            out.put(OpCompositeInsert, vector, in[2], depth(), whole, 2);
        });
    return out.finish();
}

}  // namespace

std::vector<Word> with_exact_depth(Words words, bool has_depth_buffer) {
    const Module module(words);
    return spv::ExecutionModel{module.entry_point[1]} == spv::ExecutionModel::Vertex
               ? handing_z_on(module)
               : working_depth_out(module, has_depth_buffer);
}

}  // namespace lambent::gpu::spirv
