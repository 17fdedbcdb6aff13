#version 460
// Puts the misses in the queue. If they are too many, an even spread of them gets in, and another in the next frame.
#include "render/features/indirect/texels.glsl"

layout(local_size_x = ray_group_size) in;

layout(constant_id = 5) const bool only_closes = false;

layout(set = 2, binding = 1) buffer QueueBlock {
    Dispatch work;
    uint queue[];
};
layout(set = 2, binding = 3) readonly buffer MissBlock {
    uint misses[];
};
layout(set = 2, binding = 4) buffer CountBlock {
    Counts counts[];
};

void main() {
    if (only_closes) {
        if (thread_index() == 0)
            work = dispatch_for(counts[0].queued_reflections = min(counts[0].queued_reflections, params.budget));
        return;
    }
    ivec2 place;
    uint layer;
    if (!find_texel(place, layer) || misses[place.y * params.shape.size.x + place.x] == 0) return;
    const SobolSampler numbers = sampler_for_texel(place, 4, 0);
    const uint missed = counts[0].missed_reflections;
    if (missed > params.budget &&
        sample_2d(numbers, for_survival).x * missed >= params.budget - 3.0 * sqrt(float(params.budget)))
        return;
    const uint at = atomicAdd(counts[0].queued_reflections, 1);
    if (at < params.budget) queue[at] = place.y << 16 | place.x;
}
