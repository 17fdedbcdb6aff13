#ifndef LAMBENT_TRACING_TRANSPORT_LIGHT_TREE_GLSL
#define LAMBENT_TRACING_TRANSPORT_LIGHT_TREE_GLSL

#include "render/base/view/view.glsl"
#include "render/tracing/transport/records.h"

// One table after another: the sky's entries, each of which names a cell; how many of those each cell has; and the
// rest, at their places.
layout(set = 2, binding = 3) readonly buffer LightTableBlock {
    uint light_tables[];
};
layout(set = 2, binding = 19) uniform TablePlaceBlock {
    LightTables table_places;
};

// The point that is to be lit. Its normal is zero if light from any side may count.
struct Receiver {
    vec3 position;
    vec3 normal;
};

uint node_word(LightTree tree, uint node, uint word) {
    return light_tables[tree.first_word + 10 * node + word];
}

// A guess at the light that a node gives. It is 0 only where it can give none.
float importance_of(LightTree tree, uint node, Receiver receiver) {
    float values[8];
    for (uint i = 0; i < 8; ++i) values[i] = uintBitsToFloat(node_word(tree, node, i));
    const vec3 shift = (table_places.origin_high - view.origin_high) + (table_places.origin_low - view.origin_low);
    const vec3 offset = vec3(values[0], values[1], values[2]) + shift - receiver.position;
    const vec3 half_size = vec3(values[3], values[4], values[5]);
    const float gap = length(max(abs(offset) - half_size, 0.0));
    const float away = max(length(offset), 1e-9);
    const float sine = min(length(half_size) / away, 1.0);
    const vec3 facing = unpackSnorm4x8(node_word(tree, node, 8)).xyz;
    const float sent =
        max(-dot(facing, offset) / away, 0.0) + 0.25 * saturate(1.0 - length(facing)) + 0.1 * sine + 0.005;
    const float highest = dot(receiver.normal, offset) + dot(abs(receiver.normal), half_size);
    const float taken = receiver.normal == vec3(0.0) ? 1.0 : clamp(highest / max(gap, 1e-9), 0.02, 1.0);
    // Its nearest light may be as near as its box, but is likely to be no nearer than its lights are to each other.
    const float spread = 0.25 * dot(half_size, half_size);
    const float spacing = spread / (tree.leaf_count >> findMSB(node));
    const float falloff = inversesqrt(gap * gap + spacing + 1e-18) * inversesqrt(away * away + spread);
    return gap > 1.001 * values[7] ? 0.0 : values[6] * sent * taken * falloff;
}

// That of going from a node to its first child.
float first_child_probability(LightTree tree, uint node, Receiver receiver) {
    const float first = importance_of(tree, 2 * node, receiver);
    const float both = first + importance_of(tree, 2 * node + 1, receiver);
    return both > 0.0 ? first / both : 1.0;
}

// Returns a leaf's item.
uint pick_light(LightTree tree, Receiver receiver, float u, out float probability) {
    probability = 1.0;
    uint node = 1;
    while (node < tree.leaf_count) {
        const float first = first_child_probability(tree, node, receiver);
        const bool takes_first = u < first;
        const float share = takes_first ? first : 1.0 - first;
        u = min((takes_first ? u : u - first) / share, 0.9999999);
        probability *= share;
        node = 2 * node + uint(!takes_first);
    }
    return node_word(tree, node, 9);
}

// That with which pick_light reaches a leaf.
float probability_of(LightTree tree, uint leaf, Receiver receiver) {
    float probability = float(leaf > 0);
    for (uint node = leaf; node > 1; node /= 2) {
        const float first = first_child_probability(tree, node / 2, receiver);
        probability *= has(node, 1) ? 1.0 - first : first;
    }
    return probability;
}

#endif
