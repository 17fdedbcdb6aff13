// A SPIR-V module, indexed once for all who read or patch it. It must be valid, and have its names.
#pragma once

#define SPV_ENABLE_UTILITY_CODE

#include <cstdint>
#include <glslang/SPIRV/spirv.hpp11>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace lambent::gpu::spirv {

using Word = std::uint32_t;
using Words = std::span<const Word>;  // of a module, or of one instruction

inline constexpr std::size_t header_words = 5;
inline constexpr std::size_t version_word = 1;
inline constexpr std::size_t bound_word = 3;  // all ids are below it

// OpNop if it is empty.
inline spv::Op op_of(Words instruction) {
    return instruction.empty() ? spv::Op::OpNop : spv::Op{instruction[0] & 0xffff};
}

// It refers to the words, which must outlive it.
class Module {
public:
    explicit Module(Words module);

    Words words;
    std::vector<Words> instructions;
    Words entry_point;
    std::vector<Word> functions;
    std::vector<Word> globals;  // variables

    Word bound() const { return words[bound_word]; }
    // The instruction whose result an id is.
    Words definition(Word id) const { return ids_[id].definition; }
    spv::Op kind(Word id) const { return op_of(definition(id)); }
    // The type that a variable, a parameter or an access chain points to.
    Word pointee(Word pointer) const { return definition(definition(pointer)[1])[3]; }
    // The instructions after an OpFunction, up to its OpFunctionEnd.
    std::span<const Words> body(Word function) const;
    // Whether any function loads it, indexes it or passes it on.
    bool is_used(Word variable) const { return ids_[variable].is_used; }

    // Empty if it has none. A function's goes without the types that glslang appends.
    std::string_view name(Word id) const { return ids_[id].name.substr(0, ids_[id].name.find('(')); }
    std::string_view member_name(Word type, Word index) const;
    // Its first operand, or 0 if it takes none.
    std::optional<Word> decoration(Word id, spv::Decoration which) const;
    std::optional<Word> member_decoration(Word type, Word index, spv::Decoration which) const;
    // That of a block with no instance name is its first member's.
    std::string_view variable_name(Word variable) const {
        return name(variable).empty() ? member_name(pointee(variable), 0) : name(variable);
    }
    spv::StorageClass storage_of(Word variable) const { return spv::StorageClass{definition(variable)[3]}; }

private:
    struct Id {
        Words definition;
        std::string_view name;
        std::uint32_t position = 0;  // among the instructions
        bool is_used = false;
    };

    void index(Words instruction);

    std::vector<Id> ids_;
    std::map<std::pair<Word, Word>, std::string_view> member_names_;
    std::map<std::pair<Word, spv::Decoration>, Word> decorations_;
    std::map<std::tuple<Word, Word, spv::Decoration>, Word> member_decorations_;
};

// Operands are ids, literals or enumerants.
template <class... Operands>
void append(std::vector<Word>& module, spv::Op op, Operands... operands) {
    module.insert(module.end(),
                  {Word{sizeof...(operands) + 1} << 16 | std::to_underlying(op), static_cast<Word>(operands)...});
}

}  // namespace lambent::gpu::spirv
