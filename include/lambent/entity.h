#pragma once

#include <compare>
#include <cstdint>

namespace lambent {

// A handle with a generation: once its entity is destroyed, using it is an error. The default is no entity.
struct Entity {
    std::uint64_t id = ~std::uint64_t{0};

    explicit operator bool() const { return id != Entity{}.id; }
    auto operator<=>(const Entity&) const = default;
};

}  // namespace lambent
