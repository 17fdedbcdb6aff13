#pragma once

#include "lambent/entity.h"
#include "lambent/math.h"

namespace lambent {

// What a pixel shows.
struct Pick {
    Entity entity;  // none if no mesh is there
    std::size_t slot = 0;
    DVec3 point{0.0};
};

}  // namespace lambent
