#version 460
#define HAS_LIGHTS
#define IS_PARTICLE
#include "render/material/fragment.glsl"

#include "render/lighting/shade.glsl"
#include "render/particles/records.h"

layout(set = 2, binding = 2) uniform sampler2D depth;
layout(push_constant, scalar) uniform ParamBlock {
    ParticleParams params;
};

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    const SurfaceOutput s = run_material(hit);
    const float stored = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).x;
    const float gap = stored > 0.0 ? depth_along(ray_through(gl_FragCoord.xy), stored) - hit.depth : 1e30;
    float alpha = s.alpha * saturate(gap / max(params.softness * in_scale, 1e-20));
    if (dot(view.oblique, vec4(hit.position, 1.0)) < 0.0 || hit.depth < 0.0) alpha = 0.0;
#ifndef CODED
    // With no sprite it is a soft disc.
    if (!has_map(map_base_color)) alpha *= square(saturate(1.0 - 4.0 * dot(in_uv1 - 0.5, in_uv1 - 0.5)));
#endif
    color = vec4(0.0);
    if (alpha == 0.0) return;

    vec3 light = shade(hit, s);
    if (s.unlit) light = apply_fog(light, hit);
    // A glow hides none of the fog, and so brings none of its own. Its alpha is for a transparent background.
    if (params.is_additive != 0) light -= apply_fog(vec3(0.0), hit);
    color = alpha * vec4(clamp(light, 0.0, brightest), 1.0);
    if (params.is_additive != 0) color.a = saturate(max_of(color.rgb));
}
