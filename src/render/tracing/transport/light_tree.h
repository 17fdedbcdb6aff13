// Lets a point pick one of many lights, each about as often as it gives light there.
#pragma once

#include <span>
#include <vector>

#include "render/tracing/transport/records.h"

namespace lambent {

struct TreeLight {
    Bounds bounds;
    double power = 0.0;
    Vec3 facing{0.0f};
    float reach = 1e30f;  // beyond its bounds
};

// The nodes, of which the second half are the leaves. A leaf's item is its light's index.
std::vector<shader::LightNode> build_light_tree(std::span<const TreeLight> lights, const DVec3& origin);

}  // namespace lambent
