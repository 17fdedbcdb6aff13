#include "gpu/spirv/flattening.h"

#include <algorithm>
#include <array>

#include "core/math.h"
#include "gpu/spirv/patcher.h"

namespace lambent::gpu::spirv {
namespace {

using enum spv::Op;
using spv::Decoration;
using spv::StorageClass;

// What a pointer into a block points to. Offsets are in words.
struct Place {
    Word variable = 0;
    StorageClass storage{};
    Word type = 0;
    Word fixed_offset = 0;
    Word moving_offset = 0;  // the id of a further one; 0 for none
    Word matrix_stride = 0;
};

class Flattener {
public:
    explicit Flattener(const Module& module) : module_(module), out_(module), uint_(out_.uint_type()) {}

    std::vector<Word> run() {
        out_.rewrite([this](Words in) { replace(in); });
        return out_.finish();
    }

private:
    bool is_block(Word id) const {
        return module_.kind(id) == OpVariable && module_.decoration(module_.pointee(id), Decoration::Block) &&
               std::ranges::contains(
                   std::array{StorageClass::Uniform, StorageClass::StorageBuffer, StorageClass::PushConstant},
                   module_.storage_of(id));
    }
    bool is_upload(Word variable) const {
        return module_.decoration(variable, Decoration::DescriptorSet) == upload_set;
    }
    bool points_into_block(Word id) const { return places_.contains(id) || is_block(id); }

    void replace(Words in) {
        const spv::Op op = op_of(in);
        const bool is_atomic = op >= OpAtomicExchange && op <= OpAtomicXor;
        if (op == OpVariable && is_block(in[2])) return redeclare(in[2]);
        if (op == OpStore && points_into_block(in[1])) return store(place_of(in[1]), in[2]);
        if ((op != OpAccessChain && op != OpLoad && op != OpArrayLength && !is_atomic) || !points_into_block(in[3]))
            return out_.keep(in);

        Place place = place_of(in[3]);
        if (op == OpAccessChain) {
            for (const Word index : in.subspan(4))
                place = module_.kind(index) == OpConstant ? part(place, module_.definition(index)[3])
                                                          : part_at(place, index);
            places_[in[2]] = place;
        } else if (is_atomic) {
            std::vector<Word> patched(std::from_range, in);
            patched[3] = pointer_to(place);
            out_.keep(patched);
        } else {
            out_.put(OpCopyObject, in[1], in[2], op == OpLoad ? load(place) : length(in[3], in[4]));
        }
    }

    // Of its members, elements, columns or components.
    Word count_of(Word type) const {
        const Words in = module_.definition(type);
        return op_of(in) == OpTypeStruct  ? in.size() - 2
               : op_of(in) == OpTypeArray ? module_.definition(in[3])[3]
                                          : in[3];
    }
    bool is_scalar(Word type) const { return module_.kind(type) == OpTypeInt || module_.kind(type) == OpTypeFloat; }

    Word stride_in(const Place& place) const {
        if (module_.kind(place.type) == OpTypeMatrix) return place.matrix_stride;
        return module_.decoration(place.type, Decoration::ArrayStride).value_or(4) / 4;
    }

    Place part(Place place, Word index) const {
        const Word type = place.type;
        const bool is_struct = module_.kind(type) == OpTypeStruct;
        place.fixed_offset += is_struct ? module_.member_decoration(type, index, Decoration::Offset).value_or(0) / 4
                                        : index * stride_in(place);
        if (is_struct)
            place.matrix_stride = module_.member_decoration(type, index, Decoration::MatrixStride).value_or(0) / 4;
        place.type = module_.definition(type)[is_struct ? 2 + index : 2];
        return place;
    }

    Place part_at(Place place, Word index_id) {
        const Word offset = out_.emit(OpIMul, uint_, index_id, out_.constant(stride_in(place)));
        place.moving_offset = place.moving_offset ? out_.emit(OpIAdd, uint_, place.moving_offset, offset) : offset;
        return part(place, 0);
    }

    // Declares a block that holds one array: of words, or for a uniform block of vectors of four.
    Word declare_array(Word variable, StorageClass storage, Word words, std::string_view name) {
        const bool is_uniform = storage == StorageClass::Uniform;
        const Word element = is_uniform ? out_.type(OpTypeVector, uint_, 4) : uint_;
        const Word array =
            storage == StorageClass::StorageBuffer
                ? out_.new_type(OpTypeRuntimeArray, element)
                : out_.new_type(OpTypeArray, element, out_.constant(is_uniform ? divide_up(words, 4u) : words));
        const Word block = out_.new_type(OpTypeStruct, array);
        out_.annotate(OpDecorate, array, Decoration::ArrayStride, is_uniform ? 16 : 4);
        out_.annotate(OpDecorate, block, Decoration::Block);
        out_.annotate(OpMemberDecorate, block, 0, Decoration::Offset, 0);
        out_.name(block, name, 0);
        out_.declare(OpVariable, out_.new_type(OpTypePointer, storage, block), variable, storage);
        return block;
    }

    void redeclare(Word variable) {
        if (is_upload(variable)) return declare_uploads();
        Place last{.storage = module_.storage_of(variable), .type = module_.pointee(variable)};
        while (last.storage != StorageClass::StorageBuffer && !is_scalar(last.type))
            last = part(last, count_of(last.type) - 1);
        const Word block =
            declare_array(variable, last.storage, last.fixed_offset + 1, module_.variable_name(variable));
        for (const Decoration kept : {Decoration::NonWritable, Decoration::Coherent}) {
            if (module_.member_decoration(module_.pointee(variable), 0, kept))
                out_.annotate(OpMemberDecorate, block, 0, kept);
        }
    }

    void declare_uploads() {
        if (upload_words_) return;
        out_.bind(upload_words_ = out_.new_id(), "upload_words", upload_set, 0);
        out_.bind(upload_places_ = out_.new_id(), "upload_places", upload_set, 1);
        out_.annotate(OpMemberDecorate, declare_array(upload_words_, StorageClass::StorageBuffer, 0, "words"), 0,
                      Decoration::NonWritable);
        out_.annotate(OpDecorate, upload_words_, Decoration::NonWritable);  // naga reads only this one
        declare_array(upload_places_, StorageClass::Uniform, 4 * most_uploads, "places");
    }

    Word upload_place(Word variable, Word component) {
        return load({upload_places_, StorageClass::Uniform, uint_,
                     4 * module_.decoration(variable, Decoration::Binding).value_or(0) + component});
    }

    Place place_of(Word pointer) {
        if (places_.contains(pointer)) return places_.at(pointer);
        if (!is_upload(pointer)) return {pointer, module_.storage_of(pointer), module_.pointee(pointer)};
        return {upload_words_, StorageClass::StorageBuffer, module_.pointee(pointer), 0, upload_place(pointer, 0)};
    }

    Word pointer_to(const Place& place) {
        const Word fixed = place.fixed_offset;
        const Word offset =
            place.moving_offset ? out_.emit(OpIAdd, uint_, place.moving_offset, out_.constant(fixed)) : 0;
        std::vector chain{place.variable, out_.constant(0)};
        if (place.storage == StorageClass::Uniform) {
            chain.push_back(offset ? out_.emit(OpShiftRightLogical, uint_, offset, out_.constant(2))
                                   : out_.constant(fixed / 4));
            chain.push_back(offset ? out_.emit(OpBitwiseAnd, uint_, offset, out_.constant(3))
                                   : out_.constant(fixed % 4));
        } else {
            chain.push_back(offset ? offset : out_.constant(fixed));
        }
        return out_.emit_list(OpAccessChain, out_.type(OpTypePointer, place.storage, uint_), chain);
    }

    Word load(const Place& place) {
        if (place.type == uint_) return out_.emit(OpLoad, uint_, pointer_to(place));
        if (is_scalar(place.type)) return out_.emit(OpBitcast, place.type, out_.emit(OpLoad, uint_, pointer_to(place)));
        std::vector<Word> parts(count_of(place.type));
        for (Word index = 0; index < parts.size(); ++index) parts[index] = load(part(place, index));
        return out_.emit_list(OpCompositeConstruct, place.type, parts);
    }

    void store(const Place& place, Word value) {
        if (is_scalar(place.type))
            return out_.put(OpStore, pointer_to(place),
                            place.type == uint_ ? value : out_.emit(OpBitcast, uint_, value));
        for (Word index = 0; index < count_of(place.type); ++index) {
            const Place inner = part(place, index);
            store(inner, out_.emit(OpCompositeExtract, inner.type, value, index));
        }
    }

    Word length(Word variable, Word member) {
        const Place array = part({.type = module_.pointee(variable)}, member);
        const Word words =
            is_upload(variable) ? upload_place(variable, 1) : out_.emit(OpArrayLength, uint_, variable, 0);
        return out_.emit(OpUDiv, uint_, out_.emit(OpISub, uint_, words, out_.constant(array.fixed_offset)),
                         out_.constant(stride_in(array)));
    }

    const Module& module_;
    Patcher out_;
    Word uint_;
    Word upload_words_ = 0;
    Word upload_places_ = 0;
    std::map<Word, Place> places_;  // by access chain
};

}  // namespace

std::vector<Word> with_flat_blocks(Words words) {
    const Module module(words);
    return Flattener(module).run();
}

}  // namespace lambent::gpu::spirv
