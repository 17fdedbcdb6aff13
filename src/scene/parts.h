#pragma once

#include "lambent/scene.h"

namespace lambent {

// A model's entities under the keys that "parts" gives them: their names, numbered where they repeat.
std::vector<std::pair<std::string, Entity>> parts_of(const Scene& scene, Entity owner);

}  // namespace lambent
