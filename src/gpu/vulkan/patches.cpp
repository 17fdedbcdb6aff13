#include "gpu/vulkan/patches.h"

#include <algorithm>
#include <map>
#include <set>

namespace lambent::gpu {
namespace {

using namespace spirv;
using enum spv::Op;

// What a module declares, as far as it takes to add a function that reads its uniform blocks.
struct Declarations {
    explicit Declarations(std::span<const Words> instructions) {
        for (const Words in : instructions) {
            const spv::Op op = op_of(in);
            if (op >= OpTypeVoid && op <= OpTypeFunction) types[in[1]] = in;
            if (op == OpEntryPoint) entry = in[2];
            if (op == OpTypeBool) boolean = in[1];
            if (op == OpTypeInt && in[2] == 32) integer = in[1];
            if (op == OpFunction && in[2] == entry) entry_function = in;
            if (op == OpVariable && spv::StorageClass{in[3]} == spv::StorageClass::Uniform) blocks[in[2]] = in[1];
            if ((op == OpAccessChain || op == OpLoad) && blocks.contains(in[3])) read_blocks.insert(in[3]);
            has_loop |= op == OpLoopMerge;
        }
    }

    std::map<Word, Words> types;
    std::map<Word, Word> blocks;  // each with its pointer's type
    std::set<Word> read_blocks;
    Word entry = 0;
    Words entry_function;
    Word boolean = 0;
    Word integer = 0;
    bool has_loop = false;
};

// A driver drops a read that leads to nothing. So each block's first number is compared with one that it is unlikely to
// be, and a match leads to a barrier, which does no harm.
struct Reader {
    Reader(const Declarations& module, Word bound) : next(bound), function(next++) {
        constexpr Word unlikely = 0x7e3779b9;
        const Word boolean = module.boolean ? module.boolean : declare(OpTypeBool);
        const Word integer = module.integer ? module.integer : declare(OpTypeInt, 32, 0);
        append(code, OpFunction, module.entry_function[1], function, 0, module.entry_function[4]);
        append(code, OpLabel, next++);
        Word matches = 0;
        for (const Word block : module.read_blocks) {
            Word type = module.types.at(module.blocks.at(block))[3];
            Word value = add(code, OpLoad, type, block);
            const auto kind = [&] { return op_of(module.types.at(type)); };
            while (kind() != OpTypeInt && kind() != OpTypeFloat) {
                type = module.types.at(type)[2];  // of its first member, element, column or component
                value = add(code, OpCompositeExtract, type, value, 0);
            }
            const Word other = module.types.at(type)[2] == 64 ? add(declarations, OpConstant, type, unlikely, unlikely)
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

    Word declare(spv::Op op, auto... operands) {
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

std::vector<Word> with_non_uniform_propagated(Words module) {
    const std::vector<Words> instructions = instructions_of(module);
    const auto is_mark = [](Words in) {
        return op_of(in) == OpDecorate && spv::Decoration{in[2]} == spv::Decoration::NonUniform;
    };
    std::set<Word> marked;
    std::set<Word> samplers;  // pointers to them, and what is loaded from those
    std::set<Word> sampler_pointers;
    std::map<Word, std::vector<Word>> parameters;
    for (Word function = 0; const Words in : instructions) {
        const spv::Op op = op_of(in);
        if (is_mark(in)) marked.insert(in[1]);
        if (op == OpTypePointer && spv::StorageClass{in[2]} == spv::StorageClass::UniformConstant)
            sampler_pointers.insert(in[1]);
        if (op == OpFunction) function = in[2];
        if (op == OpFunctionParameter) parameters[function].push_back(in[2]);
        if (op == OpAccessChain && sampler_pointers.contains(in[1]) &&
            (marked.contains(in[2]) || marked.contains(in.back())))
            samplers.insert(in[2]);
    }
    // A function may come before its callers, so this goes on until nothing is new.
    for (std::size_t known = 0; std::exchange(known, samplers.size()) < samplers.size();) {
        for (const Words in : instructions) {
            const spv::Op op = op_of(in);
            if ((op == OpLoad || op == OpImage || op == OpCopyObject) && samplers.contains(in[3]))
                samplers.insert(in[2]);
            for (std::size_t i = 4; op == OpFunctionCall && i < in.size(); ++i) {
                if (samplers.contains(in[i])) samplers.insert(parameters[in[3]][i - 4]);
            }
        }
    }

    std::vector<Word> marks;
    for (const Word id : samplers) {
        if (!marked.contains(id)) append(marks, OpDecorate, id, spv::Decoration::NonUniform);
    }
    std::vector<Word> patched(std::from_range, module);
    if (!marks.empty())
        patched.insert_range(patched.begin() + (std::ranges::find_if(instructions, is_mark)->data() - module.data()),
                             marks);
    return patched;
}

std::vector<Word> with_uniforms_read_first(Words module) {
    const std::vector<Words> instructions = instructions_of(module);
    const Declarations declared(instructions);
    if (!declared.has_loop || declared.read_blocks.empty()) return {std::from_range, module};
    Reader reader(declared, module[bound_word]);

    std::vector<Word> patched(std::from_range, module.first(header_words));
    bool is_starting = false;
    for (const Words in : instructions) {
        const spv::Op op = op_of(in);
        if (op == OpFunction) patched.append_range(std::exchange(reader.declarations, {}));
        if (is_starting && op != OpLabel && op != OpVariable) {
            append(patched, OpFunctionCall, declared.entry_function[1], reader.next++, reader.function);
            is_starting = false;
        }
        is_starting |= op == OpFunction && in[2] == declared.entry;
        patched.append_range(in);
    }
    patched.append_range(reader.code);
    patched[bound_word] = reader.next;
    return patched;
}

std::vector<Word> with_uniforms_as_storage(Words module) {
    std::vector<Word> patched(std::from_range, module);
    for (const Words in : instructions_of(module)) {
        if (op_of(in) != OpTypePointer && op_of(in) != OpVariable) continue;
        Word& storage = patched[in.data() - module.data() + (op_of(in) == OpVariable ? 3 : 2)];
        if (spv::StorageClass{storage} == spv::StorageClass::Uniform)
            storage = std::to_underlying(spv::StorageClass::StorageBuffer);
    }
    return patched;
}

}  // namespace lambent::gpu
