#include "scene/label.h"

#include <algorithm>

namespace lambent {

std::string label_of(const Scene& scene, Entity entity) {
    constexpr std::size_t longest_of_use = 60;
    if (std::string path = scene.name(entity); !path.empty()) {
        for (Entity above = scene.parent(entity); above && path.size() < longest_of_use; above = scene.parent(above)) {
            if (!scene.name(above).empty()) path.insert(0, scene.name(above) + "/");
        }
        return text("entity \"{}\"", path);
    }
    std::string place;
    for (Entity step = entity; step; step = scene.parent(step)) {
        if (place.size() > longest_of_use) return "an entity with no name";
        const std::span<const Entity> siblings = scene.children(scene.parent(step));
        place.insert(0, text("/{}", std::ranges::find(siblings, step) - siblings.begin()));
    }
    return text("entity \"#{}\"", place.substr(1));
}

}  // namespace lambent
