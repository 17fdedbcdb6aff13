#include "gpu/spirv/two_results.h"

namespace lambent::gpu::spirv {
namespace {

using enum spv::Op;
using Results = std::pair<Word, Word>;

// Of GLSL.std.450.
constexpr Word trunc_function = 3;
constexpr Word modf_function = 36;
constexpr Word frexp_function = 52;

// Unsigned arithmetic, on scalars or on vectors as long as those of a type.
class Unsigned {
public:
    Unsigned(Patcher& out, Word like)
        : out_(out),
          length_(out.module.kind(like) == OpTypeVector ? out.module.definition(like)[3] : 1),
          type_(widened(out.uint_type())) {}

    Word operator()(spv::Op op, auto... operands) { return out_.emit(op, type_, operands...); }
    Word constant(Word value) {
        const Word one = out_.constant(value);
        return length_ == 1 ? one : out_.emit_list(OpCompositeConstruct, type_, std::vector(length_, one));
    }
    Word with(spv::Op op, Word value, Word number) { return (*this)(op, value, constant(number)); }
    // 1 or 0.
    Word is_less(Word a, Word b) {
        return (*this)(OpSelect, out_.emit(OpULessThan, widened(out_.type(OpTypeBool)), a, b), constant(1),
                       constant(0));
    }

private:
    Word widened(Word scalar) { return length_ == 1 ? scalar : out_.type(OpTypeVector, scalar, length_); }

    Patcher& out_;
    Word length_;
    Word type_;
};

// Denormal numbers count as zero, as GLSL allows.
Results frexp(Unsigned& u, Word bits) {
    const Word exponent = u.with(OpBitwiseAnd, u.with(OpShiftRightLogical, bits, 23), 0xff);
    const Word fraction = u.with(OpBitwiseOr, u.with(OpBitwiseAnd, bits, 0x807fffff), 0x3f000000);
    const Word is_normal = u.is_less(u.constant(0), exponent);
    return {u(OpIMul, is_normal, fraction), u(OpIMul, is_normal, u.with(OpISub, exponent, 126))};
}

// Long multiplication, with digits of 16 bits.
Results multiply(Unsigned& u, Word a, Word b, bool is_signed) {
    const auto low = [&](Word x) { return u.with(OpBitwiseAnd, x, 0xffff); };
    const auto high = [&](Word x) { return u.with(OpShiftRightLogical, x, 16); };
    const auto times_plus = [&](Word x, Word y, Word z) { return u(OpIAdd, u(OpIMul, x, y), z); };
    const Word first = times_plus(high(a), low(b), high(u(OpIMul, low(a), low(b))));
    const Word second = times_plus(low(a), high(b), low(first));
    Word top = times_plus(high(a), high(b), u(OpIAdd, high(first), high(second)));
    // Taken as unsigned, a negative factor is too large by 2^32.
    const auto excess = [&](Word x, Word other) { return u(OpIMul, u.with(OpShiftRightLogical, x, 31), other); };
    if (is_signed) top = u(OpISub, top, u(OpIAdd, excess(a, b), excess(b, a)));
    return {u(OpIMul, a, b), top};
}

Results on_bits(Words in, Unsigned& u) {
    const Word b = u(OpBitcast, in.back());
    if (op_of(in) == OpExtInst) return frexp(u, b);
    const Word a = u(OpBitcast, in[3]);
    if (op_of(in) == OpISubBorrow) return {u(OpISub, a, b), u.is_less(a, b)};
    if (op_of(in) != OpIAddCarry) return multiply(u, a, b, op_of(in) == OpSMulExtended);
    const Word sum = u(OpIAdd, a, b);
    return {sum, u.is_less(sum, a)};
}

}  // namespace

bool expand_two_results(Words in, Patcher& out) {
    const spv::Op op = op_of(in);
    if (op == OpExtInst ? in[4] != modf_function && in[4] != frexp_function : op < OpIAddCarry || op > OpSMulExtended)
        return false;
    const Words types = out.module.definition(in[1]).subspan(2);
    if (op == OpExtInst && in[4] == modf_function) {
        const Word whole = out.emit(OpExtInst, types[0], in[3], trunc_function, in[5]);
        out.put(OpCompositeConstruct, in[1], in[2], out.emit(OpFSub, types[0], in[5], whole), whole);
        return true;
    }
    Unsigned u(out, types[0]);
    const auto [first, second] = on_bits(in, u);
    const std::array parts{out.emit(OpBitcast, types[0], first), out.emit(OpBitcast, types[1], second)};
    out.put(OpCompositeConstruct, in[1], in[2], parts[0], parts[1]);
    return true;
}

}  // namespace lambent::gpu::spirv
