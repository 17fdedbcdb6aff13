#include "scene/label.h"

#include <algorithm>

namespace lambent {

std::string label_of(const Scene& scene, Entity entity) {
    if (!scene.name(entity).empty()) return text("entity \"{}\"", scene.name(entity));
    constexpr std::size_t longest_of_use = 60;
    std::string place;
    for (Entity step = entity; step; step = scene.parent(step)) {
        if (place.size() > longest_of_use) return "an entity with no name";
        const std::span<const Entity> siblings = scene.children(scene.parent(step));
        place.insert(0, text("/{}", std::ranges::find(siblings, step) - siblings.begin()));
    }
    return text("entity \"#{}\"", place.substr(1));
}

}  // namespace lambent
