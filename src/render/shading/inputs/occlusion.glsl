#ifndef LAMBENT_SHADING_INPUTS_OCCLUSION_GLSL
#define LAMBENT_SHADING_INPUTS_OCCLUSION_GLSL

#include "render/base/view/view.glsl"
#include "render/shading/lights/lights.glsl"

// Visibility and depth.
layout(set = 0, binding = 23) uniform sampler2D ambient_visibility;

float screen_visibility(Hit hit) {
    if (!has(sources, source_ssao)) return 1.0;
    const vec2 size = lighting.occlusion.size;
    const vec4 seen = lighting.occlusion.texel_from_relative * vec4(hit.position, 1.0);
    const vec2 place = seen.xy / max(seen.w, 1e-20);
    const vec2 blended = textureLod(ambient_visibility, place / size, 0.0).xy;
    if (abs(blended.y - seen.z) < 2.0 * lighting.occlusion.texel_size * seen.w) return blended.x;

    // At a silhouette, the texel that is nearest in depth is of this surface.
    vec2 best = vec2(1.0, 1e30);
    for (int i = 0; i < 4; ++i) {
        const vec2 texel =
            texelFetch(ambient_visibility, whole(clamp(place - 0.49 + vec2(i & 1, i >> 1), vec2(0.0), size - 1.0)), 0)
                .xy;
        if (abs(texel.y - seen.z) < best.y) best = vec2(texel.x, abs(texel.y - seen.z));
    }
    return best.x;
}

// What blocks the sky also returns some of its light, if it is like this surface (Jimenez et al. 2016).
vec3 with_bounces(float visibility, vec3 albedo) {
    if (!has(sources, source_ssao)) return vec3(1.0);
    const vec3 a = 2.0404 * albedo - 0.3324;
    const vec3 b = -4.7951 * albedo + 0.6417;
    const vec3 c = 2.7552 * albedo + 0.6903;
    return clamp(((visibility * a + b) * visibility + c) * visibility, visibility, 1.0);
}

#endif
