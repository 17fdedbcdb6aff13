#include "runtime/physics/layers.h"

#include <algorithm>

#include "core/text.h"

namespace lambent::physics {
namespace {

template <class T>
std::size_t find_or_add(std::vector<T>& list, const T& wanted, std::size_t most, std::string_view what) {
    const std::size_t index = std::ranges::find(list, wanted) - list.begin();
    if (index == most) fail("a scene may have {} {}", most, what);
    if (index == list.size()) list.push_back(wanted);
    return index;
}

}  // namespace

std::size_t Layers::number_of(const std::string& name) {
    return find_or_add(names_, name, 64, "collision layers");
}

JPH::ObjectLayer Layers::object_layer(const std::string& name, const std::vector<std::string>& ignored, bool moves) {
    Kind kind{number_of(name)};
    for (const std::string& other : ignored) kind.ignored |= 1ull << number_of(other);
    return 2 * find_or_add(kinds_, kind, 4096, "different lists of ignored layers") + moves;
}

bool Layers::ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const {
    const Kind& a = kinds_[first / 2];
    const Kind& b = kinds_[second / 2];
    return (first | second) % 2 == 1 && (a.ignored >> b.layer | b.ignored >> a.layer) % 2 == 0;
}

}  // namespace lambent::physics
