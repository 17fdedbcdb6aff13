#ifndef LAMBENT_RASTER_BILLBOARD_GLSL
#define LAMBENT_RASTER_BILLBOARD_GLSL

#include "render/raster/varyings.glsl"
#include "render/scene/scene.glsl"
#include "render/shading/material/table.glsl"

// Additive light hides nothing behind it.
layout(constant_id = 108) const bool is_additive = false;

layout(set = 2, binding = 3) uniform sampler2D opaque_depth;

// Billboards take no depth test. They fade as they near a surface, and with no sprite each is a soft disc.
float billboard_fade(Hit hit, ivec2 pixel) {
    if (dot(view.oblique, vec4(hit.position, 1.0)) < 0.0 || hit.depth < 0.0) return 0.0;
    const float stored = texelFetch(opaque_depth, pixel, 0).x;
    const float gap = stored > 0.0 ? depth_along(ray_through(gl_FragCoord.xy), stored) - hit.depth : 1e30;
    float fade = saturate(gap / max(in_softness, 1e-20));
#ifndef CODED
    if (!has_map(material_of(hit), map_base_color))
        fade *= square(saturate(1.0 - 4.0 * dot(in_uv1 - 0.5, in_uv1 - 0.5)));
#endif
    return fade;
}

#endif
