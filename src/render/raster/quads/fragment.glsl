// What a fragment knows of its quad.
#ifndef LAMBENT_RASTER_QUADS_FRAGMENT_GLSL
#define LAMBENT_RASTER_QUADS_FRAGMENT_GLSL

#include "render/raster/quads/varyings.glsl"
#include "render/shading/hooks.glsl"

layout(set = 2, binding = 0) uniform sampler2D glyph_atlas;

struct QuadPoint {
    uint kind;
    uint index;
    vec2 uv;  // of a box, from 0 to 1
    mat2 uv_steps;
    float coverage;
};

// Both sides of the rim count, so a line thinner than a pixel is as faint as it should be.
float box_coverage(vec2 point, mat2 steps) {
    const vec2 beyond = abs(point) - in_frame.xy + in_frame.z;
    const float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - in_frame.z;
    const vec2 slope = beyond.x > beyond.y ? vec2(steps[0].x, steps[1].x) : vec2(steps[0].y, steps[1].y);
    const vec2 sides = saturate(0.5 - (distance + vec2(0.0, in_frame.w)) * inversesqrt(max(dot(slope, slope), 1e-30)));
    return sides.x - sides.y;
}

// Blending in linear light would make bright text bold and dark text thin. This leans the other way.
float glyph_coverage(vec2 texel) {
    const float coverage = textureLod(glyph_atlas, texel / textureSize(glyph_atlas, 0), 0.0).a;
    return coverage + coverage * (1.0 - coverage) * mix(0.7, -0.6, saturate(max_of(in_color.rgb)));
}

QuadPoint read_quad() {
    const uint style = lanes_share_material ? subgroupBroadcastFirst(in_style) : in_style;
    const mat2 steps = mat2(dFdx(in_uv), dFdy(in_uv));
    QuadPoint point =
        QuadPoint(style & ~quad_index_bits, style & quad_index_bits, in_uv + steps * params.jitter, steps, 1.0);
    if (point.kind == quad_glyph) {
        point.coverage = glyph_coverage(point.uv);
    } else if (point.kind == quad_box) {
        point.coverage = box_coverage(point.uv, steps);
        point.uv = 0.5 + 0.5 * point.uv / in_frame.xy;
    } else {
        point.uv = clamp(point.uv, in_frame.xy, in_frame.zw);
    }
    return point;
}

// Runs a material, or a user's shader, on a point of a plane that is seen.
SurfaceOutput run_quad_surface(Hit hit, vec2 uv, vec4 color, mat3 tbn) {
    SurfaceOutput o = plain_surface(tbn);
    run_surface(hit, 0.0, true,
                SurfaceInput(hit.position + view.origin_low + view.origin_high, tbn[2], hit.to_eye, uv, uv, color, tbn,
                             gl_FragCoord.xy / view.size, hit.depth, 1.0, uv),
                o);
    return o;
}

#endif
