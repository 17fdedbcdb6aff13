// Where a vertex was in the frame before, as it was posed and displaced then.
#include "render/geometry/motions.glsl"
#include "render/material/displace.glsl"

vec3 past_position(Instance instance, Vertex vertex, uint index, vec3 normal) {
    vec3 translation = relative_translation(instance);
    if (instance.motion != 0) {
        const Motion motion = motions[instance.motion - 1];
        if (motion.positions != 0) vertex.position = pool_vec3(motion.positions + 3 * index);
        instance.axes = motion.axes;
        instance.translation_low += motion.shift;
        translation += motion.shift;
    }
    vec3 position = instance.axes * vertex.position + translation;
    run_displace(instance, vertex, globals.past_time, position, normal);
    return position;
}
