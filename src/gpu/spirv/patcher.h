#pragma once

#include <functional>

#include "gpu/spirv/module.h"

namespace lambent::gpu::spirv {

// Writes a changed copy of a module. It puts what is added into the right section, and tidies up after what is left
// out.
class Patcher {
public:
    explicit Patcher(const Module& source) : module(source), bound_(source.bound()) {}

    const Module& module;

    Word new_id() { return bound_++; }

    // The module's own, if it has that type: a scalar or a vector may be declared only once.
    Word type(spv::Op op, auto... operands) { return find_type(op, {static_cast<Word>(operands)...}); }
    Word uint_type() { return type(spv::Op::OpTypeInt, 32, 0); }
    Word new_type(spv::Op op, auto... operands) {
        declare(op, bound_, operands...);
        return new_id();
    }
    Word constant(Word value);
    // A constant or a variable.
    Word global(spv::Op op, Word result_type, auto... operands) {
        declare(op, result_type, bound_, operands...);
        return new_id();
    }
    void declare(spv::Op op, auto... words) { append(declarations_, op, words...); }
    void annotate(spv::Op op, auto... words) { append(annotations_, op, words...); }
    void name(Word id, std::string_view text, std::optional<Word> member = {});
    // Puts a variable in a descriptor set, under a name.
    void bind(Word variable, std::string_view text, Word set, Word binding);

    // These write where the rewriting has got to.
    void keep(Words instruction) { code_.append_range(instruction); }
    void put(spv::Op op, auto... words) { append(code_, op, words...); }
    Word emit(spv::Op op, Word result_type, auto... operands) {
        return emit_list(op, result_type, {static_cast<Word>(operands)...});
    }
    Word emit_list(spv::Op op, Word result_type, const std::vector<Word>& operands);
    // To a component of a vertex shader's gl_Position.
    Word point_into_position(Word component);

    // Calls the function for each instruction, to write what takes its place.
    void rewrite(const std::function<void(Words)>& replace);
    // Likewise, and calls another to write what the entry point does first, or what it does before each return.
    void rewrite_with_start(const std::function<void()>& start, const std::function<void(Words)>& replace);
    void rewrite_with_end(const std::function<void(Words)>& replace, const std::function<void()>& end);
    std::vector<Word> finish();

private:
    Word find_type(spv::Op op, std::vector<Word> operands);

    Word bound_;
    std::vector<Word> code_;
    std::vector<Word> names_;
    std::vector<Word> annotations_;
    std::vector<Word> declarations_;
    // Where those three go in the code.
    std::size_t names_at_ = 0;
    std::size_t annotations_at_ = 0;
    std::size_t declarations_at_ = 0;
    std::map<std::pair<spv::Op, std::vector<Word>>, Word> types_;
    std::map<Word, Word> constants_;
};

}  // namespace lambent::gpu::spirv
