#include "gpu/spirv/module.h"

#include <algorithm>

namespace lambent::gpu::spirv {

Module::Module(Words module) : words(module), ids_(module[bound_word]) {
    for (std::size_t at = header_words; at < module.size(); at += module[at] >> 16)
        index(instructions.emplace_back(module.subspan(at, module[at] >> 16)));
}

void Module::index(Words in) {
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op_of(in), &has_result, &has_type);
    if (has_result) {
        Id& result = ids_[in[has_type ? 2 : 1]];
        result.definition = in;
        result.position = instructions.size() - 1;
    }
    const auto string_at = [&](std::size_t word) { return reinterpret_cast<const char*>(&in[word]); };
    switch (op_of(in)) {
        using enum spv::Op;
        case OpEntryPoint: entry_point = in; break;
        case OpName: ids_[in[1]].name = string_at(2); break;
        case OpMemberName: member_names_[{in[1], in[2]}] = string_at(3); break;
        case OpDecorate: decorations_[{in[1], spv::Decoration{in[2]}}] = in.size() > 3 ? in[3] : 0; break;
        case OpMemberDecorate:
            member_decorations_[{in[1], in[2], spv::Decoration{in[3]}}] = in.size() > 4 ? in[4] : 0;
            break;
        case OpFunction: functions.push_back(in[2]); break;
        case OpVariable:
            if (functions.empty()) globals.push_back(in[2]);
            break;
        case OpLoad:
        case OpAccessChain:
        case OpArrayLength:
        case OpImageTexelPointer: ids_[in[3]].is_used = true; break;
        case OpFunctionCall:
            for (const Word argument : in.subspan(4)) ids_[argument].is_used = true;
            break;
        default: break;
    }
}

std::span<const Words> Module::body(Word function) const {
    const auto rest = std::span(instructions).subspan(ids_[function].position + 1);
    return {rest.begin(), std::ranges::find(rest, spv::Op::OpFunctionEnd, op_of)};
}

std::string_view Module::member_name(Word type, Word index) const {
    const auto found = member_names_.find({type, index});
    return found == member_names_.end() ? "" : found->second;
}

std::optional<Word> Module::decoration(Word id, spv::Decoration which) const {
    const auto found = decorations_.find({id, which});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Word> Module::member_decoration(Word type, Word index, spv::Decoration which) const {
    const auto found = member_decorations_.find({type, index, which});
    return found == member_decorations_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace lambent::gpu::spirv
