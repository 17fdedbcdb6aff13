#ifndef LAMBENT_TRACING_BACKENDS_HIT_GLSL
#define LAMBENT_TRACING_BACKENDS_HIT_GLSL

// What every back end answers with.
const uint no_slot = ~0u;

struct RayHit {
    float distance;  // for a miss, as far as the ray went
    uint slot;       // of the instance
    uint triangle;
    vec2 weights;  // of its second and third vertex
    uint wall;     // 0, unless it is a cap: then one more than its cutter, above a bit for whether it faces the ray
};

// Instances of which a shader wants no more hits. A back end may pass them by, but need not.
uvec4 passed_slots = uvec4(no_slot);

RayHit miss_at(float distance) {
    return RayHit(distance, no_slot, 0, vec2(0.0), 0);
}

bool is_hit(RayHit found) {
    return found.slot != no_slot;
}

// For the back ends that use the device's structures.
#define RAY_FLAGS(takes_any, may_cull_backs)                                      \
    (gl_RayFlagsOpaqueEXT | (takes_any ? gl_RayFlagsTerminateOnFirstHitEXT : 0) | \
     (may_cull_backs ? gl_RayFlagsCullBackFacingTrianglesEXT : 0))

#endif
