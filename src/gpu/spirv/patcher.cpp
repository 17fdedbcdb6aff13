#include "gpu/spirv/patcher.h"

#include <algorithm>
#include <cstring>

namespace lambent::gpu::spirv {
namespace {

using enum spv::Op;

// After its model, its function and the name "main".
constexpr std::size_t first_of_interface = 5;

void append_list(std::vector<Word>& section, spv::Op op, const std::vector<Word>& words) {
    section.push_back(static_cast<Word>(words.size() + 1) << 16 | std::to_underlying(op));
    section.append_range(words);
}

}  // namespace

Word Patcher::find_type(spv::Op op, std::vector<Word> operands) {
    Word& id = types_[{op, operands}];
    if (id) return id;
    const auto own = std::ranges::find_if(
        module.instructions, [&](Words in) { return op_of(in) == op && std::ranges::equal(in.subspan(2), operands); });
    if (own != module.instructions.end()) return id = (*own)[1];
    operands.insert(operands.begin(), id = new_id());
    append_list(declarations_, op, operands);
    return id;
}

Word Patcher::constant(Word value) {
    Word& id = constants_[value];
    return id ? id : id = global(OpConstant, uint_type(), value);
}

void Patcher::name(Word id, std::string_view text, std::optional<Word> member) {
    std::vector words{id};
    if (member) words.push_back(*member);
    const std::size_t start = words.size();
    words.resize(start + text.size() / 4 + 1);
    std::memcpy(&words[start], text.data(), text.size());
    append_list(names_, member ? OpMemberName : OpName, words);
}

void Patcher::bind(Word variable, std::string_view text, Word set, Word binding) {
    name(variable, text);
    annotate(OpDecorate, variable, spv::Decoration::DescriptorSet, set);
    annotate(OpDecorate, variable, spv::Decoration::Binding, binding);
}

Word Patcher::emit_list(spv::Op op, Word result_type, const std::vector<Word>& operands) {
    std::vector words{result_type, new_id()};
    words.append_range(operands);
    append_list(code_, op, words);
    return words[1];
}

Word Patcher::point_into_position(Word component) {
    const auto block = std::ranges::find(module.globals, std::to_underlying(spv::BuiltIn::Position), [&](Word id) {
        return module.member_decoration(module.pointee(id), 0, spv::Decoration::BuiltIn);
    });
    return emit(OpAccessChain, type(OpTypePointer, spv::StorageClass::Output, type(OpTypeFloat, 32)), *block,
                constant(0), constant(component));
}

void Patcher::rewrite(const std::function<void(Words)>& replace) {
    code_.assign_range(module.words.first(header_words));
    code_.reserve(module.words.size());
    for (const Words in : module.instructions) {
        const spv::Op op = op_of(in);
        if (!names_at_ && op == OpName) names_at_ = code_.size();
        if (!annotations_at_ && op >= OpTypeVoid && op <= OpTypeForwardPointer) annotations_at_ = code_.size();
        if (!declarations_at_ && op == OpFunction) declarations_at_ = code_.size();
        replace(in);
    }
}

void Patcher::rewrite_with_start(const std::function<void()>& start, const std::function<void(Words)>& replace) {
    bool is_starting = false;
    rewrite([&](Words in) {
        if (op_of(in) != OpLabel && op_of(in) != OpVariable && std::exchange(is_starting, false)) start();
        is_starting |= op_of(in) == OpFunction && in[2] == module.entry_point[2];
        replace(in);
    });
}

void Patcher::rewrite_with_end(const std::function<void(Words)>& replace, const std::function<void()>& end) {
    Word function = 0;
    rewrite([&](Words in) {
        if (op_of(in) == OpFunction) function = in[2];
        if (op_of(in) == OpReturn && function == module.entry_point[2]) end();
        replace(in);
    });
}

std::vector<Word> Patcher::finish() {
    const auto insert = [&](std::size_t at, const std::vector<Word>& section) {
        code_.insert_range(code_.begin() + static_cast<std::ptrdiff_t>(at), section);
    };
    insert(declarations_at_, declarations_);
    insert(annotations_at_, annotations_);
    insert(names_at_, names_);
    code_[bound_word] = bound_;

    const Module patched(code_);
    const bool lists_every_global = module.words[version_word] >= 0x10400;  // before that, only inputs and outputs
    std::vector<Word> tidy(std::from_range, patched.words.first(header_words));
    for (const Words in : patched.instructions) {
        const spv::Op op = op_of(in);
        if (op == OpEntryPoint) {
            std::vector<Word> words(std::from_range, in.subspan(1, first_of_interface - 1));
            for (const Word variable : patched.globals) {
                const spv::StorageClass storage = patched.storage_of(variable);
                const bool is_listed =
                    lists_every_global || storage == spv::StorageClass::Input || storage == spv::StorageClass::Output;
                if ((variable >= module.bound() && is_listed) ||
                    std::ranges::contains(module.entry_point.subspan(first_of_interface), variable))
                    words.push_back(variable);
            }
            append_list(tidy, op, words);
        } else if ((op != OpName && op != OpDecorate) || patched.kind(in[1]) != OpNop) {
            tidy.append_range(in);
        }
    }
    return tidy;
}

}  // namespace lambent::gpu::spirv
