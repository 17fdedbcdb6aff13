// What an Occluder blocks the light with.
#pragma once

#include "render/features/2d/records.h"
#include "scene/2d/content.h"

namespace lambent {

// Along the world's X and Y, from the origin.
struct Outlines {
    struct Part {
        Area box;
        std::vector<shader::Segment> segments;
    };

    glm::dvec2 origin{0.0};
    std::vector<Part> parts;  // a tile map has one for each chunk
};

Outlines outlines_of(const Scene& scene, Entity entity);

}  // namespace lambent
