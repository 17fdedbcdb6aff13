#pragma once

#include "lambent/scene.h"

namespace lambent {

// Entities under the keys that "parts" gives them: their names, numbered where they repeat.
using Parts = std::vector<std::pair<std::string, Entity>>;

// Of its model or its prefab. Some may have been destroyed.
Parts parts_of(const Scene& scene, Entity owner);
// Those that a prefab of this scene has: all its entities, but for the parts of its own models and prefabs.
Parts own_parts(const Scene& scene);
// These and theirs in turn, without the destroyed. The keys along the way are joined by line ends.
Parts with_inner_parts(const Scene& scene, Parts parts);

// A scene file may list a mesh's materials only for the slots that its model's file has. The parts that were split off
// from those then take theirs.
void fill_split_slots(Scene& scene, Entity owner);

}  // namespace lambent
