#include "assets/faces/ply_file.h"

#include <bit>

namespace lambent {
namespace {

using Type = PlyFile::Type;

Type type_named(std::string_view name) {
    const Type::Kind kind = name.starts_with('u') ? Type::whole : Type::signed_whole;
    const std::string_view stem = name.substr(kind == Type::whole);
    if (stem == "char" || stem == "int8") return {kind, 1};
    if (stem == "short" || stem == "int16") return {kind, 2};
    if (stem == "int" || stem == "int32") return {kind, 4};
    if (stem == "int64") return {kind, 8};
    if (name == "float" || name == "float32") return {Type::real, 4};
    if (name == "double" || name == "float64") return {Type::real, 8};
    fail("\"{}\" is not a type", name.substr(0, 40));
}

std::size_t count_from(double number) {
    if (!(number >= 0.0 && number < 0x1p32)) fail("{} is not a count", number);
    return static_cast<std::size_t>(number);
}

}  // namespace

const PlyFile::Property* PlyFile::Element::find(std::initializer_list<std::string_view> names, bool is_list) const {
    for (const std::string_view wanted : names) {
        for (const Property& property : properties) {
            if (property.name == wanted && property.length.has_value() == is_list) return &property;
        }
    }
    return nullptr;
}

PlyFile::PlyFile(ByteSpan bytes) : lines_(without_byte_order_mark(as_text(bytes))) {
    if (!lines_.advance() || lowercase(lines_.word()) != "ply") fail("not a PLY file");
    for (std::string keyword; keyword != "end_header";) {
        if (!lines_.advance()) fail("the PLY file is truncated");
        keyword = lowercase(lines_.word());
        within("the header", [&] { read_header_line(keyword); });
    }
    std::erase_if(elements, [](const Element& element) { return element.properties.empty(); });
    if (is_binary_) binary_.emplace(bytes_of(lines_.after()), "PLY");
}

void PlyFile::read_header_line(std::string_view keyword) {
    if (keyword == "format") {
        const std::string format = lowercase(lines_.word());
        is_binary_ = format.starts_with("binary");
        is_big_endian_ = format.contains("big");
    }
    if (keyword == "comment" && lowercase(lines_.word()) == "texturefile") textures.emplace_back(lines_.name());
    if (keyword == "element") elements.push_back({lowercase(lines_.word()), count_from(lines_.number())});
    if (keyword != "property" || elements.empty()) return;
    Property& property = elements.back().properties.emplace_back();
    std::string_view type = lines_.word();
    if (type == "list") {
        property.length = type_named(lines_.word());
        type = lines_.word();
    }
    property.type = type_named(type);
    property.name = lowercase(lines_.word());
}

double PlyFile::read_value(Type type) {
    if (!binary_) return lines_.number();
    const auto bits = binary_->number<std::uint64_t>(type.size, is_big_endian_);
    if (type.kind == Type::whole) return static_cast<double>(bits);
    const std::size_t spare = 64 - 8 * type.size;
    if (type.kind == Type::signed_whole) return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
    return type.size == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}

void PlyFile::read_row(Element& element) {
    if (!binary_ && !lines_.advance()) fail("the PLY file is truncated");
    try {
        for (Property& property : element.properties) {
            property.values.clear();
            const std::size_t count = property.length ? count_from(read_value(*property.length)) : 1;
            while (property.values.size() < count) property.values.push_back(read_value(property.type));
        }
    } catch (const Error& error) {
        if (binary_) throw;
        fail("line {}: {}", lines_.line_number(), error.what());
    }
}

}  // namespace lambent
