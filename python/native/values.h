// Python's values, to the library's and back.
#pragma once

#include <any>

#include "calls.h"
#include "casters.h"
#include "core/json.h"

namespace lambent::python {

using Handles = std::vector<std::any>;

// An Asset or an Entity, as a field holds it.
struct Handle {
    std::any held;
    std::filesystem::path file;
};

// Python never owns geometry alone, so a scene may let go of it on any thread.
struct SharedGeometry {
    std::shared_ptr<const Geometry> data;
};

// Takes None, numbers, text, lists, dicts and Handles.
Json to_json(nb::handle value, Handles& handles);
nb::object from_json(const Json& value, const Handles& handles = {});

using Array = nb::ndarray<nb::numpy>;
template <class Number>
using Rows = nb::ndarray<const Number, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

template <class Item>
struct NumberOf {
    using Type = Item;
};
template <glm::length_t length, class Number>
struct NumberOf<glm::vec<length, Number>> {
    using Type = Number;
};

// The items themselves, which the owner keeps alive. Those that are vectors add an axis.
template <class Item>
Array view_of(const std::vector<Item>& items, std::vector<std::size_t> shape, nb::handle owner) {
    using Number = NumberOf<Item>::Type;
    if (sizeof(Item) > sizeof(Number)) shape.push_back(sizeof(Item) / sizeof(Number));
    return {const_cast<Item*>(items.data()), shape.size(), shape.data(), owner, nullptr, nb::dtype<Number>()};
}

template <class Pixel>
Array view_of(const Pixels<Pixel>& image, nb::handle owner) {
    return view_of(image.pixels, {image.size.height, image.size.width}, owner);
}

template <class Item>
Array array_of(std::vector<Item> items, std::vector<std::size_t> shape) {
    auto* kept = new std::vector(std::move(items));
    const nb::capsule owner(kept, [](void* own) noexcept { delete static_cast<std::vector<Item>*>(own); });
    return view_of(*kept, std::move(shape), owner);
}

// Row by row.
inline Array array_of(const DMat4& matrix) {
    const DMat4 rows = transpose(matrix);
    return array_of(std::vector{rows[0], rows[1], rows[2], rows[3]}, {4});
}

template <class Item>
std::vector<Item> items_of(const Rows<typename NumberOf<Item>::Type>& rows, std::string_view name) {
    if (std::cmp_not_equal(rows.shape(1), Item::length()))
        fail("{}: each row has {} numbers, not {}", name, Item::length(), rows.shape(1));
    const auto* first = reinterpret_cast<const Item*>(rows.data());
    return {first, first + rows.shape(0)};
}

void bind_assets(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_fields(nb::module_& module);
void bind_frames(nb::module_& module);
void bind_renderer(nb::module_& module);

}  // namespace lambent::python
