#ifndef LAMBENT_SHADING_INPUTS_SUN_SHADOWS_GLSL
#define LAMBENT_SHADING_INPUTS_SUN_SHADOWS_GLSL

#include "render/base/view/view.glsl"
#include "render/shading/inputs/shadow_filter.glsl"
#include "render/shading/lights/lights.glsl"

// How much of a sun reaches a point.
layout(set = 0, binding = 11) uniform sampler2DShadow shadow_atlas;

// The share of a point at that depth which a cascade answers for, of what the nearer ones left.
float cascade_share(Cascade cascade, float depth) {
    return saturate((cascade.end - depth) * cascade.fade_rate);
}

float sun_visibility(uint sun, Hit hit, uint cascade_count, bool takes_one_tap) {
    const mat3 sun_from_relative = suns[sun].shadow.sun_from_relative;
    const vec3 position = sun_from_relative * hit.position;
    const vec3 face = sun_from_relative * hit.face_normal;
    const vec2 slope = -sign(face.z) * face.xy / max(abs(face.z), 0.125);
    const vec3 step_off = clearance(sun_from_relative * hit.smooth_normal, vec3(0.0, 0.0, 1.0));

    float visibility = 0.0;
    float left = 1.0;
    for (uint i = 0; i < cascade_count; ++i) {
        const Cascade cascade = suns[sun].shadow.cascades[i];
        const float weight = left * cascade_share(cascade, hit.depth);
        left -= weight;
        if (weight > 0.0) {
            const vec3 point = (position + cascade.texel * step_off) * cascade.scale + cascade.offset;
            visibility += weight * filter_shadow(shadow_atlas, point, slope * cascade.scale.z / cascade.scale.xy,
                                                 lighting.shadow_filter_radius, suns[sun].shadow.atlas_texel, hit.pixel,
                                                 takes_one_tap);
        }
    }
    return visibility + left;
}

// With one tap. A point in the air may lie outside the maps, which then hold all that could shade it.
float sun_visibility_in_air(uint sun, vec3 position) {
    const float depth = dot(position, view.forward);
    const vec3 turned = suns[sun].shadow.sun_from_relative * position;
    vec3 point = vec3(0.0, 0.0, 2.0);
    for (uint i = suns[sun].shadow.cascade_count; i-- > 0;) {
        const Cascade cascade = suns[sun].shadow.cascades[i];
        const vec3 mapped = turned * cascade.scale + cascade.offset;
        if (depth < cascade.end && all(lessThan(abs(mapped.xy - cascade.middle), vec2(cascade.reach)))) point = mapped;
    }
    return textureLod(shadow_atlas, vec3(point.xy * suns[sun].shadow.atlas_texel, max(point.z, 0.0)), 0.0);
}

#endif
