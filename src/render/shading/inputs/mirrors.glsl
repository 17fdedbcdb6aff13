#ifndef LAMBENT_SHADING_INPUTS_MIRRORS_GLSL
#define LAMBENT_SHADING_INPUTS_MIRRORS_GLSL

#include "render/base/blur.glsl"
#include "render/base/view/view.glsl"
#include "render/scene/records.h"
#include "render/shading/inputs/mirror_records.h"
#include "render/shading/lights/lights.glsl"

layout(set = 0, binding = 20) uniform sampler2D mirror_atlas;
layout(set = 3, binding = 6) readonly buffer ReflectionBlock {
    Reflection reflections[];  // the first is that of no mirror
};

uint reflection_of(Hit hit) {
    return hit.flags >> instance_mirror_shift & max_mirrors;
}

bool is_mirror(Hit hit) {
    return has(sources, source_mirrors) && reflections[reflection_of(hit)].half_size.x > 0.0;
}

// How far away the reflected things are is not known. They are taken to be as far as the eye is, times this.
const float reflection_distance = 0.25;

vec3 mirror_image(Hit hit, vec3 normal, float roughness) {
    const Reflection reflection = reflections[reflection_of(hit)];
    const vec3 ripple =
        reflection_distance * hit.depth * (reflect(-hit.to_eye, normal) - reflect(-hit.to_eye, hit.smooth_normal));
    const vec4 clip = reflection.clip_from_relative * vec4(hit.position + ripple, 1.0);
    const float blur = max(2.0 * reflection_distance * square(roughness) * reflection.focal_length, 1.0);
    const vec2 reach = max(reflection.half_size - 0.5 * blur, 0.0);
    const vec2 texel = reflection.middle + clamp(clip.xy / clip.w * reflection.half_size, -reach, reach);
    return read_blurred(mirror_atlas, texel * reflection.atlas_texel, reflection.atlas_texel, blur).rgb;
}

#endif
