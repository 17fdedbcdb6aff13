// Accessors of every form: interleaved, normalised, quantised, sparse, or with no data at all.
#pragma once

#include <cstring>
#include <vector>

#include "assets/gltf/document.h"
#include "core/text.h"

namespace lambent::gltf {

// The most elements that an accessor or a compressed stream may claim.
inline constexpr std::size_t max_elements = 1uz << 27;

// Of a number, vector or matrix whose numbers have 32 bits.
template <class Element>
inline constexpr std::size_t numbers_in = sizeof(Element) / 4;

template <class T>
struct Elements {
    std::size_t width = 1;  // numbers in each element
    std::vector<T> numbers;

    std::size_t size() const { return numbers.size() / width; }

    // As vectors or matrices. Elements that are one number short, such as RGB for RGBA, end in 1.
    template <class Element>
    std::vector<Element> as() const {
        constexpr std::size_t wanted = numbers_in<Element>;
        if (width != wanted && !(width == 3 && wanted == 4))
            fail("expected {} numbers in each element, found {}", wanted, width);
        std::vector<Element> elements(size(), Element(1));
        for (std::size_t i = 0; i < elements.size(); ++i) {
            std::memcpy(static_cast<void*>(&elements[i]), &numbers[i * width],
                        width == wanted ? sizeof(Element) : 3 * sizeof(T));
        }
        return elements;
    }
};

// Some of an accessor's elements, in rising order. None stands for all.
using Selection = std::span<const std::uint32_t>;

// T is float, which undoes normalisation, or std::uint32_t.
template <class T>
Elements<T> read_accessor(const Document& document, const Json& reference, Selection selection = {});

}  // namespace lambent::gltf
