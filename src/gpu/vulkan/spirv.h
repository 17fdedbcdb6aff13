// The layout of a SPIR-V module, for those who read or patch one. It must be valid.
#pragma once

#include <cstdint>
#include <glslang/SPIRV/spirv.hpp11>
#include <span>
#include <utility>
#include <vector>

namespace lambent::gpu::spirv {

using Word = std::uint32_t;
using Words = std::span<const Word>;

inline constexpr std::size_t header_words = 5;
inline constexpr std::size_t bound_word = 3;  // all ids are below it

inline spv::Op op_of(Words instruction) {
    return spv::Op{instruction[0] & 0xffff};
}

inline std::vector<Words> instructions_of(Words module) {
    std::vector<Words> instructions;
    for (std::size_t at = header_words; at < module.size(); at += module[at] >> 16)
        instructions.push_back(module.subspan(at, module[at] >> 16));
    return instructions;
}

// Operands are ids, literals or enumerants.
template <class... Operands>
void append(std::vector<Word>& module, spv::Op op, Operands... operands) {
    module.insert(module.end(),
                  {Word{sizeof...(operands) + 1} << 16 | std::to_underlying(op), static_cast<Word>(operands)...});
}

}  // namespace lambent::gpu::spirv
