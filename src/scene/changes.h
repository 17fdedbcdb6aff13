// How a renderer keeps up with a scene.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "lambent/scene.h"
#include "scene/component_list.h"

namespace lambent {

namespace detail {
template <class Component, class... All>
constexpr std::uint64_t bit_among() {
    const std::array is_it{std::is_same_v<Component, All>...};
    return 1ull << (std::ranges::find(is_it, true) - is_it.begin());
}
}  // namespace detail

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a type
#define LAMBENT_AFTER_COMMA(Component, name) , Component
// A set of components, with a bit for each.
template <class... Components>
inline constexpr std::uint64_t bits_of =
    (... | detail::bit_among<Components LAMBENT_COMPONENTS(LAMBENT_AFTER_COMMA)>());

struct Change {
    Entity entity;  // it may have been destroyed
    // Those that were set, edited or removed. When an entity moves, or is shown or hidden, all that it has count.
    std::uint64_t components = 0;
    std::uint64_t edited = 0;  // the same, without those that only moved

    template <class... Components>
    bool touches() const {
        return (components & bits_of<Components...>) != 0;
    }
    template <class... Components>
    bool edits() const {
        return (edited & bits_of<Components...>) != 0;
    }
};

// How far a reader has got, and in which scene.
struct ChangeCursor {
    std::uint64_t scene = 0;
    std::uint64_t position = 0;

    bool operator==(const ChangeCursor&) const = default;
};

// What updates have changed since the cursor, which moves on. Gives nothing if the reader must start afresh: it was
// reading another scene, or has fallen too far behind.
std::optional<std::span<const Change>> changes_since(const Scene& scene, ChangeCursor& cursor);

}  // namespace lambent
