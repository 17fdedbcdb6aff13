// Making prefabs, and what is done with the overrides of their copies.
#pragma once

#include <set>

#include "document/file_kinds.h"
#include "lambent/scene.h"

namespace lambent::editor {

// Saves the entities as a new prefab, and makes them its first copy. Gives the entity that links to it.
Entity make_prefab(Scene& scene, const std::set<Entity>& entities, const fs::path& file);

// One way in which a copy differs from its prefab.
struct Override {
    Entity link;            // the outermost that the part belongs to
    std::string path;       // of the part, as with_inner_parts gives it
    std::string component;  // with none, the part was removed
    std::string field;      // with none, the component was added or removed

    // As "door: light.intensity".
    std::string caption() const;
};

// Of a part, or of all the parts of a link.
std::vector<Override> overrides_of(const Scene& scene, Entity entity);
void revert(Scene& scene, const Override& change);
// What the prefab's file holds once it has taken that in.
std::string text_with(const Scene& scene, const Override& change, const fs::path& project);

}  // namespace lambent::editor
