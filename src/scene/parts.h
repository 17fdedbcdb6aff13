#pragma once

#include "lambent/scene.h"

namespace lambent {

// A model's entities under the keys that "parts" gives them: their names, numbered where they repeat.
std::vector<std::pair<std::string, Entity>> parts_of(const Scene& scene, Entity owner);

// A scene file may list a mesh's materials only for the slots that its model's file has. The parts that were split off
// from those then take theirs.
void fill_split_slots(Scene& scene, Entity owner);

}  // namespace lambent
