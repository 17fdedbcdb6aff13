#include "gpu/spirv/pruning.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "gpu/spirv/patcher.h"

namespace lambent::gpu::spirv {
namespace {

using Value = std::optional<Word>;  // of a bool or a 32-bit integer, if it is the same in every invocation
using enum spv::Op;

// What tests of flags are made of.
constexpr std::array computed{OpBitwiseAnd, OpBitwiseOr, OpLogicalAnd, OpLogicalOr,
                              OpLogicalNot, OpIEqual,    OpINotEqual,  OpShiftLeftLogical};

// What is known of a value that is one of several.
struct Agreement {
    void add(Value next) { value = !std::exchange(has_any, true) || next == value ? next : Value(); }

    Value value;
    bool has_any = false;
};

// Runs functions on what is known. It leans on two habits of glslang: a block comes after all that branch forward to
// it, and an argument is passed in a variable that serves that one call.
class Evaluator {
public:
    Evaluator(const Module& module, const std::map<Word, Word>& constants) : module_(module), ids_(module.bound()) {
        for (const Words in : module.instructions) declare(in, constants);
        for (const Word function : module.functions) run(function, std::nullopt);
    }

    bool is_dead(Word block) const { return ids_[block].is_dead; }

private:
    struct Id {
        Value value;  // of a variable: what was stored last
        int stores = 0;
        bool is_local = false;
        bool is_lent = false;  // to a function, which may write it
        bool is_dead = false;
    };

    void declare(Words in, const std::map<Word, Word>& constants) {
        const auto given = [&] {
            const std::optional<Word> id = module_.decoration(in[2], spv::Decoration::SpecId);
            return id && constants.contains(*id) ? constants.at(*id) : Value();
        };
        switch (op_of(in)) {
            case OpConstantTrue:
            case OpConstantFalse: ids_[in[2]].value = op_of(in) == OpConstantTrue; break;
            case OpConstant:
                if (module_.kind(in[1]) == OpTypeInt && in.size() == 4) ids_[in[2]].value = in[3];
                break;
            case OpSpecConstantTrue:
            case OpSpecConstantFalse:
                ids_[in[2]].value = given().transform([](Word word) -> Word { return word != 0; });
                break;
            case OpSpecConstant: ids_[in[2]].value = given(); break;
            case OpSpecConstantOp: ids_[in[2]].value = compute(spv::Op{in[3]}, in.subspan(4)); break;
            case OpVariable: ids_[in[2]].is_local = spv::StorageClass{in[3]} == spv::StorageClass::Function; break;
            case OpStore: ++ids_[in[1]].stores; break;
            case OpFunctionCall:
            case OpExtInst:  // as modf
                for (const Word argument : in.subspan(op_of(in) == OpExtInst ? 5 : 4)) ids_[argument].is_lent = true;
                break;
            default: break;
        }
    }

    Value compute(spv::Op op, Words operands) const {
        if (!std::ranges::contains(computed, op)) return {};
        const Value a = ids_[operands[0]].value;
        if (op == OpLogicalNot) return a ? Value(*a == 0) : Value();
        const Value b = ids_[operands[1]].value;
        if ((op == OpBitwiseAnd || op == OpLogicalAnd) && (a == 0u || b == 0u)) return 0;
        if (op == OpLogicalOr && (a == 1u || b == 1u)) return 1;
        if (!a || !b) return {};
        if (op == OpShiftLeftLogical) return *b < 32 ? *a << *b : Value();
        if (op == OpIEqual || op == OpINotEqual) return (a == b) == (op == OpIEqual);
        return op == OpBitwiseAnd || op == OpLogicalAnd ? *a & *b : *a | *b;
    }

    Value load(const Id& variable) const {
        return variable.stores == (variable.is_local ? 1 : 0) && !variable.is_lent ? variable.value : Value();
    }

    // Gives its result. With no arguments it runs for every caller at once, and marks the blocks that it passes by.
    Value run(Word function, std::optional<Words> arguments) {
        std::set<std::pair<Word, Word>> edges;  // to, and from
        std::set<Word> passed;
        Agreement result;
        Word block = 0;
        bool is_live = true;
        for (std::size_t index = 0; const Words in : module_.body(function)) {
            const spv::Op op = op_of(in);
            if (op == OpLabel) {
                const auto edge = edges.lower_bound({in[1], 0});
                is_live = block == 0 || (edge != edges.end() && edge->first == in[1]);
                passed.insert(std::exchange(block, in[1]));
                if (!arguments) ids_[block].is_dead = !is_live;
            }
            if (!is_live) continue;
            switch (op) {
                case OpFunctionParameter:
                    ids_[in[2]].value = arguments ? ids_[(*arguments)[index++]].value : Value();
                    break;
                case OpVariable: ids_[in[2]].value.reset(); break;
                case OpStore:
                    if (ids_[in[1]].is_local) ids_[in[1]].value = ids_[in[2]].value;
                    break;
                case OpLoad: ids_[in[2]].value = load(ids_[in[3]]); break;
                case OpFunctionCall:
                    ids_[in[2]].value = module_.kind(in[1]) == OpTypeBool ? run(in[3], in.subspan(4)) : Value();
                    break;
                case OpReturnValue: result.add(ids_[in[1]].value); break;
                case OpPhi: {
                    Agreement merged;
                    for (std::size_t i = 3; i < in.size(); i += 2) {
                        // What comes back round a loop is not yet known.
                        if (!passed.contains(in[i + 1])) merged.add({});
                        if (edges.contains({block, in[i + 1]})) merged.add(ids_[in[i]].value);
                    }
                    ids_[in[2]].value = merged.value;
                    break;
                }
                case OpBranch: edges.emplace(in[1], block); break;
                case OpBranchConditional:
                    if (ids_[in[1]].value != 0u) edges.emplace(in[2], block);
                    if (ids_[in[1]].value != 1u) edges.emplace(in[3], block);
                    break;
                case OpSwitch:  // A case's number that is taken for a block can only keep more.
                    for (const Word target : in.subspan(2)) edges.emplace(target, block);
                    break;
                default:
                    if (std::ranges::contains(computed, op)) ids_[in[2]].value = compute(op, in.subspan(3));
            }
        }
        return result.value;
    }

    const Module& module_;
    std::vector<Id> ids_;
};

// Adds a function, and the functions and variables that its live blocks name.
void find_live(const Module& module, const Evaluator& evaluator, Word function, std::set<Word>& live) {
    if (!live.insert(function).second) return;
    for (bool is_dead = false; const Words in : module.body(function)) {
        const spv::Op op = op_of(in);
        if (op == OpLabel) is_dead = evaluator.is_dead(in[1]);
        if (is_dead) continue;
        if (op == OpLoad || op == OpAccessChain || op == OpArrayLength || op == OpImageTexelPointer) live.insert(in[3]);
        if (op != OpFunctionCall) continue;
        live.insert_range(in.subspan(4));
        find_live(module, evaluator, in[3], live);
    }
}

// A dead block keeps its place in the flow of control, and its values stay defined for the phis that follow it.
void put_dead(Patcher& patcher, Words in) {
    constexpr std::array structure{OpLabel,       OpSelectionMerge,   OpLoopMerge,   OpBranch, OpBranchConditional,
                                   OpSwitch,      OpReturn,           OpReturnValue, OpKill,   OpTerminateInvocation,
                                   OpUnreachable, OpEmitMeshTasksEXT, OpFunctionEnd};
    constexpr std::array values{OpTypeBool,   OpTypeInt,   OpTypeFloat, OpTypeVector,
                                OpTypeMatrix, OpTypeArray, OpTypeStruct};
    const Module& module = patcher.module;
    if (std::ranges::contains(structure, op_of(in))) return patcher.keep(in);
    const bool has_result = in.size() > 2 && in[2] < module.bound() && module.definition(in[2]).data() == in.data();
    if (has_result && std::ranges::contains(values, module.kind(in[1]))) patcher.put(OpUndef, in[1], in[2]);
}

}  // namespace

std::vector<Word> without_dead_code(Words words, const std::map<Word, Word>& constants) {
    const Module module(words);
    const Evaluator evaluator(module, constants);
    std::set<Word> live;
    find_live(module, evaluator, module.entry_point[2], live);

    Patcher patcher(module);
    bool is_dead_function = false;
    bool is_dead_block = false;
    patcher.rewrite([&](Words in) {
        const spv::Op op = op_of(in);
        if (op == OpFunction) is_dead_function = !live.contains(in[2]);
        if (op == OpFunction || op == OpLabel) is_dead_block = op == OpLabel && evaluator.is_dead(in[1]);
        if (is_dead_function) return;
        if (op == OpVariable && !live.contains(in[2]) && module.decoration(in[2], spv::Decoration::DescriptorSet))
            return;
        is_dead_block ? put_dead(patcher, in) : patcher.keep(in);
    });
    return patcher.finish();
}

}  // namespace lambent::gpu::spirv
