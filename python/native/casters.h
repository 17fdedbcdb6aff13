// The standard library's types, vectors and entities, to Python and back.
#pragma once

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/set.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "lambent/entity.h"
#include "lambent/math.h"

// NOLINTBEGIN(readability-identifier-naming): nanobind's names
namespace nanobind::detail {

template <glm::length_t length, class T>
struct type_caster<glm::vec<length, T>> {
    using Vector = glm::vec<length, T>;
    using Numbers = std::array<T, length>;
    NB_TYPE_CASTER(Vector, make_caster<Numbers>::Name)

    bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
        make_caster<Numbers> numbers;
        if (!numbers.from_python(source, flags, cleanup)) return false;
        value = std::bit_cast<Vector>(numbers.value);
        return true;
    }
    static handle from_cpp(const Vector& vector, rv_policy policy, cleanup_list* cleanup) noexcept {
        return make_caster<Numbers>::from_cpp(std::bit_cast<Numbers>(vector), policy, cleanup);
    }
};

// Its id. That of no entity is _core.NO_ENTITY.
template <>
struct type_caster<lambent::Entity> {
    NB_TYPE_CASTER(lambent::Entity, const_name("int"))

    bool from_python(handle source, std::uint8_t flags, cleanup_list* /*cleanup*/) noexcept {
        return load_u64(source.ptr(), flags, &value.id);
    }
    static handle from_cpp(lambent::Entity entity, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
        return PyLong_FromUnsignedLongLong(entity.id);
    }
};

}  // namespace nanobind::detail
// NOLINTEND(readability-identifier-naming)
