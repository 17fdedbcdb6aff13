#include "gpu/vulkan/patches.h"

#include <algorithm>
#include <set>

namespace lambent::gpu {
namespace {

using namespace spirv;
using enum spv::Op;

std::vector<Word> uniform_blocks_read(const Module& module) {
    std::vector<Word> blocks = module.globals;
    std::erase_if(blocks, [&](Word id) {
        return spv::StorageClass{module.definition(id)[3]} != spv::StorageClass::Uniform || !module.is_used(id);
    });
    return blocks;
}

// A driver drops a read that leads to nothing. So each block's first number is compared with one that it is unlikely to
// be, and a match leads to a barrier, which does no harm.
struct Reader {
    Reader(const Module& module, std::span<const Word> blocks) : next(module.bound()), function(next++) {
        constexpr Word unlikely = 0x7e3779b9;
        const Word boolean = find_or_declare(module, OpTypeBool);
        const Word integer = find_or_declare(module, OpTypeInt, 32, 0);
        const Words entry = module.definition(module.entry_point[2]);
        append(code, OpFunction, entry[1], function, 0, entry[4]);
        append(code, OpLabel, next++);
        Word matches = 0;
        for (const Word block : blocks) {
            Word type = module.pointee(block);
            Word value = add(code, OpLoad, type, block);
            const auto kind = [&] { return module.kind(type); };
            while (kind() != OpTypeInt && kind() != OpTypeFloat) {
                type = module.definition(type)[2];  // of its first member, element, column or component
                value = add(code, OpCompositeExtract, type, value, 0);
            }
            const Word other = module.definition(type)[2] == 64
                                   ? add(declarations, OpConstant, type, unlikely, unlikely)
                                   : add(declarations, OpConstant, type, unlikely);
            const Word match = add(code, kind() == OpTypeInt ? OpIEqual : OpFOrdEqual, boolean, value, other);
            matches = matches ? add(code, OpLogicalOr, boolean, matches, match) : match;
        }
        const Word taken = next++;
        const Word merge = next++;
        append(code, OpSelectionMerge, merge, spv::SelectionControlMask::DontFlatten);
        append(code, OpBranchConditional, matches, taken, merge);
        append(code, OpLabel, taken);
        append(code, OpMemoryBarrier, add(declarations, OpConstant, integer, spv::Scope::Device),
               add(declarations, OpConstant, integer,
                   spv::MemorySemanticsMask::AcquireRelease | spv::MemorySemanticsMask::UniformMemory));
        append(code, OpBranch, merge);
        append(code, OpLabel, merge);
        append(code, OpReturn);
        append(code, OpFunctionEnd);
    }

    Word find_or_declare(const Module& module, spv::Op op, auto... operands) {
        const std::vector<Word> wanted{static_cast<Word>(operands)...};
        for (const Words in : module.instructions) {
            if (op_of(in) == op && std::ranges::equal(in.subspan(2), wanted)) return in[1];
        }
        append(declarations, op, next, operands...);
        return next++;
    }
    Word add(std::vector<Word>& section, spv::Op op, Word type, auto... operands) {
        append(section, op, type, next, operands...);
        return next++;
    }

    Word next;  // id
    Word function;
    std::vector<Word> declarations;
    std::vector<Word> code;
};

}  // namespace

std::vector<Word> with_non_uniform_propagated(Words words) {
    const Module module(words);
    const std::vector<Words>& instructions = module.instructions;
    const auto is_marked = [&](Word id) { return module.decoration(id, spv::Decoration::NonUniform).has_value(); };
    std::set<Word> samplers;  // pointers to them, and what is loaded from those
    for (const Words in : instructions) {
        if (op_of(in) == OpAccessChain &&
            spv::StorageClass{module.definition(in[1])[2]} == spv::StorageClass::UniformConstant &&
            (is_marked(in[2]) || is_marked(in.back())))
            samplers.insert(in[2]);
    }
    // A function may come before its callers, so this goes on until nothing is new.
    for (std::size_t known = 0; std::exchange(known, samplers.size()) < samplers.size();) {
        for (const Words in : instructions) {
            const spv::Op op = op_of(in);
            if ((op == OpLoad || op == OpImage || op == OpCopyObject) && samplers.contains(in[3]))
                samplers.insert(in[2]);
            for (std::size_t i = 4; op == OpFunctionCall && i < in.size(); ++i) {
                if (samplers.contains(in[i])) samplers.insert(module.body(in[3])[i - 4][2]);
            }
        }
    }

    std::vector<Word> marks;
    for (const Word id : samplers) {
        if (!is_marked(id)) append(marks, OpDecorate, id, spv::Decoration::NonUniform);
    }
    std::vector<Word> patched(std::from_range, words);
    if (!marks.empty())
        patched.insert_range(
            patched.begin() + (std::ranges::find(instructions, OpDecorate, op_of)->data() - words.data()), marks);
    return patched;
}

std::vector<Word> with_uniforms_read_first(Words words) {
    const Module module(words);
    const std::vector<Word> blocks = uniform_blocks_read(module);
    if (blocks.empty() || !std::ranges::contains(module.instructions, OpLoopMerge, op_of))
        return {std::from_range, words};
    Reader reader(module, blocks);
    const Words entry = module.definition(module.entry_point[2]);

    std::vector<Word> patched(std::from_range, words.first(header_words));
    bool is_starting = false;
    for (const Words in : module.instructions) {
        const spv::Op op = op_of(in);
        if (op == OpFunction) patched.append_range(std::exchange(reader.declarations, {}));
        if (is_starting && op != OpLabel && op != OpVariable) {
            append(patched, OpFunctionCall, entry[1], reader.next++, reader.function);
            is_starting = false;
        }
        is_starting |= op == OpFunction && in[2] == entry[2];
        patched.append_range(in);
    }
    patched.append_range(reader.code);
    patched[bound_word] = reader.next;
    return patched;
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

}  // namespace lambent::gpu
