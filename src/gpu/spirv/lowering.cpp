#include "gpu/spirv/lowering.h"

#include <algorithm>

#include "gpu/spirv/samplers.h"
#include "gpu/spirv/two_results.h"

namespace lambent::gpu::spirv {
namespace {

using enum spv::Op;
using spv::Decoration;
using spv::StorageClass;

// Of GLSL.std.450.
constexpr Word determinant_function = 33;
constexpr Word inverse_function = 34;
constexpr Word lowest_bit_function = 73;
constexpr Word highest_bit_function = 75;  // of an unsigned number

class Lowerer {
public:
    explicit Lowerer(const Module& module) : module_(module), out_(module), float_(out_.type(OpTypeFloat, 32)) {}

    std::vector<Word> run() {
        out_.rewrite_with_end([this](Words in) { replace(in); }, [this] { flip_position(); });
        return out_.finish();
    }

private:
    void replace(Words in) {
        if (expand_two_results(in, out_)) return;
        switch (op_of(in)) {
            case OpCapability:
                if (spv::Capability{in[1]} == spv::Capability::StorageImageWriteWithoutFormat) return;
                break;
            case OpDecorate:
            case OpMemberDecorate: return put_decoration(in);
            case OpSpecConstantOp:
            case OpSpecConstantComposite: return put_constant(in[2], in);
            case OpFunction: is_past_declarations_ = true; break;
            case OpUndef:  // naga misplaces one that is in a function
                return is_past_declarations_ ? out_.declare(OpConstantNull, in[1], in[2])
                                             : out_.put(OpConstantNull, in[1], in[2]);
            case OpSMod: {  // naga would work it out in floats
                const Word shifted = out_.emit(OpIAdd, in[1], out_.emit(OpSRem, in[1], in[3], in[4]), in[4]);
                return out_.put(OpSRem, in[1], in[2], shifted, in[4]);
            }
            case OpBitCount: return put_in_operands_type(in);
            case OpOuterProduct: return out_.put(OpCopyObject, in[1], in[2], outer_product(in[1], in[3], in[4]));
            case OpExtInst:
                if (in[4] == lowest_bit_function || in[4] == highest_bit_function) return put_in_operands_type(in);
                if (in[4] == inverse_function)
                    return out_.put(OpCopyObject, in[1], in[2], inverse(in[1], in[3], in[5]));
                break;
            default: break;
        }
        out_.keep(in);
    }

    void put_decoration(Words in) {
        const auto is = [&](Decoration which) { return op_of(in) == OpDecorate && Decoration{in[2]} == which; };
        if (is(Decoration::Binding) && module_.kind(module_.pointee(in[1])) == OpTypeSampler)
            return out_.put(OpDecorate, in[1], in[2], in[3] + sampler_offset);
        // WebGPU has no buffer that can only be written.
        if (is(Decoration::NonReadable) && module_.storage_of(in[1]) == StorageClass::StorageBuffer) return;
        if (!is_needless_layout(in)) out_.keep(in);
    }

    // The types that blocks once held are now only those of values, and naga would refuse their scalar layout.
    bool is_needless_layout(Words in) const {
        if (op_of(in) == OpMemberDecorate) return !module_.decoration(in[1], Decoration::Block);
        if (op_of(in) != OpDecorate || Decoration{in[2]} != Decoration::ArrayStride) return false;
        return std::ranges::none_of(module_.globals, [&](Word variable) {
            const Word type = module_.pointee(variable);
            return module_.decoration(type, Decoration::Block) && module_.definition(type)[2] == in[1];
        });
    }

    // SPIRV-Tools leaves a choice between floats unfolded, and so too what is made of one.
    void put_constant(Word id, Words value) {
        if (op_of(value) == OpSpecConstantOp && spv::Op{value[3]} == OpSelect)
            return put_constant(id, module_.definition(value[module_.kind(value[4]) == OpConstantTrue ? 5 : 6]));
        std::vector<Word> words(std::from_range, value);
        if (op_of(value) == OpSpecConstantComposite)
            words[0] = words.size() << 16 | std::to_underlying(OpConstantComposite);
        words[2] = id;
        out_.keep(words);
    }

    // GLSL counts and finds bits as signed numbers, and naga as numbers of the operand's type.
    void put_in_operands_type(Words in) {
        const Word type = module_.definition(in.back())[1];
        const Word result = out_.emit_list(op_of(in), type, {std::from_range, in.subspan(3)});
        out_.put(type == in[1] ? OpCopyObject : OpBitcast, in[1], in[2], result);
    }

    void flip_position() {
        if (spv::ExecutionModel{module_.entry_point[1]} != spv::ExecutionModel::Vertex) return;
        const Word y = out_.point_into_position(1);
        out_.put(OpStore, y, out_.emit(OpFNegate, float_, out_.emit(OpLoad, float_, y)));
    }

    Word outer_product(Word type, Word left, Word right) {
        const Words matrix = module_.definition(type);
        std::vector<Word> columns(matrix[3]);
        for (Word i = 0; i < columns.size(); ++i)
            columns[i] =
                out_.emit(OpVectorTimesScalar, matrix[2], left, out_.emit(OpCompositeExtract, float_, right, i));
        return out_.emit_list(OpCompositeConstruct, type, columns);
    }

    // A square matrix of that many columns, from a function of the column and the row.
    Word build(Word size, const auto& element) {
        const Word vector = out_.type(OpTypeVector, float_, size);
        std::vector<Word> columns(size);
        for (Word column = 0; column < size; ++column) {
            std::vector<Word> rows(size);
            for (Word row = 0; row < size; ++row) rows[row] = element(column, row);
            columns[column] = out_.emit_list(OpCompositeConstruct, vector, rows);
        }
        return out_.emit_list(OpCompositeConstruct, out_.type(OpTypeMatrix, vector, size), columns);
    }

    // The transposed cofactors, over the determinant.
    Word inverse(Word type, Word library, Word matrix) {
        const Word size = module_.definition(type)[3];
        const auto determinant = [&](Word of) {
            return out_.emit(OpExtInst, float_, library, determinant_function, of);
        };
        const Word whole = determinant(matrix);
        return build(size, [&](Word column, Word row) {
            const auto kept = [&](Word i, Word j) {
                return out_.emit(OpCompositeExtract, float_, matrix, i + (i >= row), j + (j >= column));
            };
            const Word minor = size == 2 ? kept(0, 0) : determinant(build(size - 1, kept));
            return out_.emit(OpFDiv, float_, (column + row) % 2 ? out_.emit(OpFNegate, float_, minor) : minor, whole);
        });
    }

    const Module& module_;
    Patcher out_;
    Word float_;
    bool is_past_declarations_ = false;
};

spv::ImageFormat to_spirv(Format format) {
    switch (format) {
        using enum spv::ImageFormat;
        case Format::rgba8: return Rgba8;
        case Format::rgba16f: return Rgba16f;
        case Format::r32f: return R32f;
        case Format::rg32f: return Rg32f;
        case Format::rgba32f: return Rgba32f;
        case Format::r32u: return R32ui;
        case Format::rg32u: return Rg32ui;
        case Format::rgba32u: return Rgba32ui;
        default: throw Error("WebGPU lets no shader write an image of that format", Error::Kind::device);
    }
}

}  // namespace

std::vector<Word> with_push_constants_bound(Words words, Word set) {
    const Module module(words);
    Patcher patcher(module);
    const auto is_pushed = [&](Word id) {
        return module.kind(id) == OpVariable && module.storage_of(id) == StorageClass::PushConstant;
    };
    patcher.rewrite([&](Words in) {
        const spv::Op op = op_of(in);
        if (op == OpName && is_pushed(in[1])) return;
        if (op == OpTypePointer && StorageClass{in[2]} == StorageClass::PushConstant)
            return patcher.put(op, in[1], StorageClass::Uniform, in[3]);
        if (op != OpVariable || !is_pushed(in[2])) return patcher.keep(in);
        patcher.put(op, in[1], in[2], StorageClass::Uniform);
        patcher.bind(in[2], pushed_block, set, 1);
    });
    return patcher.finish();
}

std::vector<Word> with_draw_index_bound(Words words, Word set) {
    const Module module(words);
    const auto built_in = std::ranges::find(module.globals, std::to_underlying(spv::BuiltIn::DrawIndex),
                                            [&](Word id) { return module.decoration(id, Decoration::BuiltIn); });
    if (built_in == module.globals.end()) return {std::from_range, words};
    Patcher out(module);
    const Word integer = module.pointee(*built_in);
    const Word type = out.new_type(OpTypeStruct, integer);
    out.annotate(OpDecorate, type, Decoration::Block);
    out.annotate(OpMemberDecorate, type, 0, Decoration::Offset, 0);
    const Word block =
        out.global(OpVariable, out.new_type(OpTypePointer, StorageClass::Uniform, type), StorageClass::Uniform);
    out.bind(block, draw_index_block, set, 2);
    out.rewrite([&](Words in) {
        const spv::Op op = op_of(in);
        if (op == OpVariable && in[2] == *built_in) return;
        if (op == OpCapability && spv::Capability{in[1]} == spv::Capability::DrawParameters) return;
        if (op != OpLoad || in[3] != *built_in) return out.keep(in);
        out.put(
            OpLoad, integer, in[2],
            out.emit(OpAccessChain, out.type(OpTypePointer, StorageClass::Uniform, integer), block, out.constant(0)));
    });
    return out.finish();
}

std::vector<Word> lowered(Words words, const std::map<Word, Word>& constants) {
    const std::vector<Word> split = with_samplers_split(words, constants);
    const Module module(split);
    return Lowerer(module).run();
}

// Images that were declared with no format share a type. No shader has two of those.
std::vector<Word> with_image_formats(Words words, const std::map<std::string_view, Format>& formats) {
    std::vector<Word> patched(std::from_range, words);
    const Module module(words);
    for (const Word variable : module.globals) {
        const auto format = formats.find(module.name(variable));
        if (format == formats.end()) continue;
        constexpr std::size_t format_word = 8;
        const Words type = module.definition(module.pointee(variable));
        patched[type.data() - words.data() + format_word] = std::to_underlying(to_spirv(format->second));
    }
    return patched;
}

}  // namespace lambent::gpu::spirv
