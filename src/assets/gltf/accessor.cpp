#include "assets/gltf/accessor.h"

#include <algorithm>
#include <limits>

namespace lambent::gltf {
namespace {

struct Layout {
    std::size_t component_type = 0;
    std::size_t width = 1;
    bool normalized = false;
    std::size_t offset = 0;
    std::size_t stride = 0;  // 0 is tightly packed
    Selection selection;
};

std::size_t width_of(const std::string& type) {
    if (type == "SCALAR") return 1;
    if (type == "VEC2") return 2;
    if (type == "VEC3") return 3;
    if (type == "VEC4" || type == "MAT2") return 4;
    if (type == "MAT3") return 9;
    if (type == "MAT4") return 16;
    fail("unknown type \"{}\"", type);
}

template <class T, class Stored>
std::vector<T> unpack_as(ByteSpan bytes, const Layout& layout, std::size_t count) {
    if constexpr (std::is_integral_v<T> && std::is_floating_point_v<Stored>)
        fail("indices and joints must be integers");
    const std::size_t element_size = layout.width * sizeof(Stored);
    const std::size_t stride = layout.stride ? layout.stride : element_size;
    if (count > 0 && layout.offset + (count - 1) * stride + element_size > bytes.size()) {
        fail("{} elements run past the end of a buffer view of {} bytes", count, bytes.size());
    }
    const bool scaled = std::is_floating_point_v<T> && std::is_integral_v<Stored> && layout.normalized;
    const std::size_t taken = layout.selection.empty() ? count : layout.selection.size();
    std::vector<T> numbers(taken * layout.width);
    for (std::size_t element = 0; element < taken; ++element) {
        const std::size_t start =
            layout.offset + stride * (layout.selection.empty() ? element : layout.selection[element]);
        for (std::size_t i = 0; i < layout.width; ++i) {
            Stored stored;
            std::memcpy(&stored, &bytes[start + i * sizeof stored], sizeof stored);
            const auto value = static_cast<T>(+stored);
            numbers[element * layout.width + i] =
                scaled ? std::max(value / static_cast<T>(std::numeric_limits<Stored>::max()), T(-1)) : value;
        }
    }
    return numbers;
}

template <class T>
std::vector<T> unpack(ByteSpan bytes, const Layout& layout, std::size_t count) {
    switch (layout.component_type) {
        case 5120: return unpack_as<T, std::int8_t>(bytes, layout, count);
        case 5121: return unpack_as<T, std::uint8_t>(bytes, layout, count);
        case 5122: return unpack_as<T, std::int16_t>(bytes, layout, count);
        case 5123: return unpack_as<T, std::uint16_t>(bytes, layout, count);
        case 5125: return unpack_as<T, std::uint32_t>(bytes, layout, count);
        case 5126: return unpack_as<T, float>(bytes, layout, count);
        default: fail("unknown component type {}", layout.component_type);
    }
}

template <class T>
std::vector<T> unpack_view(const Document& document, const Json& source, Layout layout, std::size_t count) {
    layout.offset = source["byteOffset"].count_or(0);
    layout.stride = document.at("bufferViews", source["bufferView"])["byteStride"].count_or(0);
    if (layout.stride > 1024) fail("a stride of {} bytes is too long", layout.stride);
    return unpack<T>(document.view(source["bufferView"]), layout, count);
}

}  // namespace

template <class T>
Elements<T> read_accessor(const Document& document, const Json& reference, Selection selection) {
    const Json& accessor = document.at("accessors", reference);
    return within(text("accessors[{}]", reference.count()), [&] {
        Layout layout{.component_type = accessor["componentType"].count(),
                      .width = width_of(accessor["type"].string()),
                      .normalized = accessor["normalized"].boolean_or(false),
                      .selection = selection};
        const std::size_t count = accessor["count"].count();
        if (count > max_elements) fail("{} elements are more than the limit of {}", count, max_elements);
        if (!selection.empty() && selection.back() >= count)
            fail("index {} is past the end of its {} elements", selection.back(), count);
        const std::size_t taken = selection.empty() ? count : selection.size();
        document.account_for(taken * layout.width);

        Elements<T> elements{.width = layout.width};
        if (accessor["bufferView"]) {
            elements.numbers = unpack_view<T>(document, accessor, layout, count);
        } else {
            elements.numbers.resize(taken * layout.width);
        }
        if (const Json& sparse = accessor["sparse"]) {
            const std::size_t changed = sparse["count"].count();
            if (changed > count) fail("it replaces {} of its {} elements", changed, count);
            const auto indices = unpack_view<std::uint32_t>(document, sparse["indices"],
                                                            {sparse["indices"]["componentType"].count()}, changed);
            layout.selection = {};
            const std::vector<T> values = unpack_view<T>(document, sparse["values"], layout, changed);
            for (std::size_t i = 0; i < changed; ++i) {
                if (indices[i] >= count) fail("sparse index {} is past the end of the {} elements", indices[i], count);
                const auto selected = std::ranges::equal_range(selection, indices[i]);
                if (!selection.empty() && selected.empty()) continue;
                const std::size_t element = selection.empty() ? indices[i] : selected.begin() - selection.begin();
                std::copy_n(&values[i * layout.width], layout.width, &elements.numbers[element * layout.width]);
            }
        }
        return elements;
    });
}

template Elements<float> read_accessor(const Document&, const Json&, Selection);
template Elements<std::uint32_t> read_accessor(const Document&, const Json&, Selection);

}  // namespace lambent::gltf
