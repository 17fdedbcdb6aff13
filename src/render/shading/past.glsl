// Where a vertex was in the frame before, as it was posed and displaced then.
#ifndef LAMBENT_SHADING_PAST_GLSL
#define LAMBENT_SHADING_PAST_GLSL

#include "render/scene/motions.glsl"
#include "render/shading/displace.glsl"

vec3 past_position(Instance instance, Vertex vertex, uint index, vec3 normal) {
    vec3 translation = relative_translation(instance);
    if (instance.motion != 0) {
        const Motion motion = motions[instance.motion - 1];
        if (motion.positions != 0) vertex.position = pool_vec3(motion.positions + 3 * index);
        instance.axes = motion.axes;
        instance.translation_low += motion.shift;
        translation += motion.shift;
    }
    return run_displace(instance, vertex, globals.past_time, instance.axes * vertex.position + translation, normal)
        .position;
}

#endif
