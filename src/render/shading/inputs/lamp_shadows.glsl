#ifndef LAMBENT_SHADING_INPUTS_LAMP_SHADOWS_GLSL
#define LAMBENT_SHADING_INPUTS_LAMP_SHADOWS_GLSL

#include "render/base/view/view.glsl"
#include "render/shading/inputs/shadow_filter.glsl"
#include "render/shading/lights/lights.glsl"

// How much of a point or spot light reaches a point.
layout(set = 0, binding = 13) uniform sampler2DShadow lamp_atlas;
layout(set = 3, binding = 4) readonly buffer LampShadowBlock {
    LampShadow lamp_shadows[];
};

float lamp_visibility(Lamp lamp, Hit hit, bool takes_one_tap) {
    if (!has(sources, source_lamp_shadows) || lamp.shadow == no_shadow) return 1.0;
    const mat3 lamp_from_relative = lamp_shadows[lamp.shadow].lamp_from_relative;
    const float focal_length = lamp_shadows[lamp.shadow].focal_length;
    const bool is_cube = lamp_shadows[lamp.shadow].is_cube != 0;

    vec3 position = lamp_from_relative * (hit.position - lamp.position);
    const float texel = (is_cube ? max_of(abs(position)) : abs(position.z)) / focal_length;
    position += texel * clearance(lamp_from_relative * hit.smooth_normal, -normalize(position));

    // Each face reaches past its edges by more than the filter does, so no tap needs another.
    const vec3 size = abs(position);
    const uint axis = !is_cube || size.z >= max(size.x, size.y) ? 2 : size.x >= size.y ? 0 : 1;
    position = roll_to(position, axis);
    const vec3 face = roll_to(lamp_from_relative * hit.face_normal, axis);
    const float near = lamp_shadows[lamp.shadow].near;
    const vec2 middle = lamp_shadows[lamp.shadow].middles[2 * axis + uint(position.z < 0.0)];
    const vec3 point = vec3(middle, 0.0) + vec3(focal_length * position.xy, near) / abs(position.z);

    // Over a plane, the reciprocal of distance is linear in the map.
    const float plane = dot(face, position);
    const vec2 slope = near / focal_length * sign(plane) * face.xy / max(abs(plane), 0.125 * abs(position.z));
    return filter_shadow(lamp_atlas, point, slope, lighting.shadow_filter_radius, lighting.lamp_atlas_texel, hit.pixel,
                         takes_one_tap);
}

#endif
