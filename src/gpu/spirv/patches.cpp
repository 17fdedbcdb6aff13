#include "gpu/spirv/patches.h"

#include <algorithm>
#include <set>

#include "gpu/spirv/patcher.h"

namespace lambent::gpu::spirv {
namespace {

using enum spv::Op;

// A driver drops a read that leads to nothing. So each block's first number is compared with one that it is unlikely to
// be, and a match leads to a barrier, which does no harm.
void put_reader(Patcher& out, Word function, std::span<const Word> blocks) {
    constexpr Word unlikely = 0x7e3779b9;
    const Module& module = out.module;
    const Word boolean = out.type(OpTypeBool);
    const Words entry = module.definition(module.entry_point[2]);
    out.put(OpFunction, entry[1], function, 0, entry[4]);
    out.put(OpLabel, out.new_id());
    Word matches = 0;
    for (const Word block : blocks) {
        Word type = module.pointee(block);
        std::vector chain{block};
        for (; module.kind(type) != OpTypeInt && module.kind(type) != OpTypeFloat; type = module.definition(type)[2])
            chain.push_back(out.constant(0));  // its first member, element, column or component
        const Word first =
            out.emit_list(OpAccessChain, out.type(OpTypePointer, spv::StorageClass::Uniform, type), chain);
        const Word match = out.emit(module.kind(type) == OpTypeInt ? OpIEqual : OpFOrdEqual, boolean,
                                    out.emit(OpLoad, type, first), out.global(OpConstant, type, unlikely));
        matches = matches ? out.emit(OpLogicalOr, boolean, matches, match) : match;
    }
    const Word taken = out.new_id();
    const Word merge = out.new_id();
    out.put(OpSelectionMerge, merge, spv::SelectionControlMask::DontFlatten);
    out.put(OpBranchConditional, matches, taken, merge);
    out.put(OpLabel, taken);
    out.put(OpMemoryBarrier, out.constant(std::to_underlying(spv::Scope::Device)),
            out.constant(std::to_underlying(spv::MemorySemanticsMask::AcquireRelease |
                                            spv::MemorySemanticsMask::UniformMemory)));
    out.put(OpBranch, merge);
    out.put(OpLabel, merge);
    out.put(OpReturn);
    out.put(OpFunctionEnd);
}

}  // namespace

std::vector<Word> with_non_uniform_propagated(Words words) {
    const Module module(words);
    const auto is_marked = [&](Word id) { return module.decoration(id, spv::Decoration::NonUniform).has_value(); };
    std::set<Word> samplers;  // pointers to them, and what is loaded from those
    for (const Words in : module.instructions) {
        if (op_of(in) == OpAccessChain &&
            spv::StorageClass{module.definition(in[1])[2]} == spv::StorageClass::UniformConstant &&
            (is_marked(in[2]) || is_marked(in.back())))
            samplers.insert(in[2]);
    }
    if (samplers.empty()) return {std::from_range, words};
    // A function may come before its callers, so this goes on until nothing is new.
    for (std::size_t known = 0; std::exchange(known, samplers.size()) < samplers.size();) {
        for (const Words in : module.instructions) {
            const spv::Op op = op_of(in);
            if ((op == OpLoad || op == OpImage || op == OpCopyObject) && samplers.contains(in[3]))
                samplers.insert(in[2]);
            for (std::size_t i = 4; op == OpFunctionCall && i < in.size(); ++i) {
                if (samplers.contains(in[i])) samplers.insert(module.body(in[3])[i - 4][2]);
            }
        }
    }

    Patcher patcher(module);
    for (const Word id : samplers) {
        if (!is_marked(id)) patcher.annotate(OpDecorate, id, spv::Decoration::NonUniform);
    }
    patcher.rewrite([&](Words in) { patcher.keep(in); });
    return patcher.finish();
}

std::vector<Word> with_uniforms_read_first(Words words) {
    const Module module(words);
    std::vector<Word> blocks = module.globals;
    std::erase_if(blocks,
                  [&](Word id) { return module.storage_of(id) != spv::StorageClass::Uniform || !module.is_used(id); });
    if (blocks.empty() || !std::ranges::contains(module.instructions, OpLoopMerge, op_of))
        return {std::from_range, words};

    Patcher patcher(module);
    const Words entry = module.definition(module.entry_point[2]);
    const Word reader = patcher.new_id();
    patcher.rewrite_with_start([&] { patcher.emit(OpFunctionCall, entry[1], reader); },
                               [&](Words in) { patcher.keep(in); });
    put_reader(patcher, reader, blocks);
    return patcher.finish();
}

std::vector<Word> with_uniforms_as_storage(Words words) {
    std::vector<Word> patched(std::from_range, words);
    for (const Module module(words); const Words in : module.instructions) {
        if (op_of(in) != OpTypePointer && op_of(in) != OpVariable) continue;
        Word& storage = patched[in.data() - words.data() + (op_of(in) == OpVariable ? 3 : 2)];
        if (spv::StorageClass{storage} == spv::StorageClass::Uniform)
            storage = std::to_underlying(spv::StorageClass::StorageBuffer);
    }
    return patched;
}

std::vector<Word> with_full_sample_mask(Words words) {
    const Module module(words);
    const auto built_in = [&](Word id) { return module.decoration(id, spv::Decoration::BuiltIn); };
    if (std::ranges::contains(module.globals, std::to_underlying(spv::BuiltIn::SampleMask), built_in))
        return {std::from_range, words};

    Patcher out(module);
    const Word type = out.new_type(OpTypeArray, out.uint_type(), out.constant(1));
    const Word full = out.global(OpConstantComposite, type, out.constant(~0u));
    constexpr auto output = spv::StorageClass::Output;
    const Word mask = out.global(OpVariable, out.new_type(OpTypePointer, output, type), output);
    out.annotate(OpDecorate, mask, spv::Decoration::BuiltIn, spv::BuiltIn::SampleMask);
    out.rewrite_with_start([&] { out.put(OpStore, mask, full); }, [&](Words in) { out.keep(in); });
    return out.finish();
}

}  // namespace lambent::gpu::spirv
