// Shades each layer, and adds it up by how much of it gets past those in front. For the outer two of a pixel that is
// known exactly. The inner ones ask the volume, and have sums of their own, so that its errors stay among them.
#define HAS_LIGHTS
#include "render/transparency/layer.glsl"

layout(set = 2, binding = 6) readonly buffer WarpBlock {
    uint warp[];
};
layout(set = 2, binding = 7) readonly buffer VoxelBlock {
    uint voxels[];
};
layout(set = 2, binding = 8) uniform sampler2D extent;

// Light, and opacity.
layout(location = 0) out vec4 outer;
layout(location = 1) out vec4 inner;

#ifdef TINTED
layout(set = 2, binding = 9) uniform sampler2D tint;
layout(location = 2) out vec4 outer_opacity;
layout(location = 3) out vec4 inner_opacity;
#define passing_at(voxel) unpack_rgb9e5(voxels[voxel])
#else
#define passing_at(voxel) vec3(uintBitsToFloat(voxels[voxel]))
#endif

vec3 passing_before(float depth) {
    const vec2 place = clamp(gl_FragCoord.xy / volume.cell - 0.5, vec2(0.0), volume.size - 1.001);
    const vec2 share = fract(place);
    const uint above = voxel_at(uvec2(place), warp[whole_slice(virtual_slice(depth) - 0.5)]);
    const uint below = above + volume.size.x;
    return mix(mix(passing_at(above), passing_at(above + 1), share.x),
               mix(passing_at(below), passing_at(below + 1), share.x), share.y);
}

void main() {
    const Layer layer = run_sheer_layer();
    // In the cells around, a slanted layer lies this much nearer, and must not be taken to hide itself.
    const float slant = dot(volume.cell, abs(vec2(dFdx(layer.hit.depth), dFdy(layer.hit.depth))));
    outer = inner = vec4(0.0);
#ifdef TINTED
    outer_opacity = inner_opacity = vec4(0.0);
#endif
    if (layer.alpha == 0.0) return;

    const vec4 ends = texelFetch(extent, ivec2(gl_FragCoord.xy), 0);
#ifdef TINTED
    const vec3 through_all = exp(-texelFetch(tint, ivec2(gl_FragCoord.xy), 0).rgb);
#else
    const vec3 through_all = vec3(exp(-ends.a));
#endif
    const vec3 opacity = opacity_of(layer);
    const bool is_nearest = stored_depth + layer.epsilon >= ends.x;
    const bool is_farthest = (stored_depth - layer.epsilon) * ends.y <= 1.0;
    vec3 weight = is_nearest ? vec3(1.0) : through_all / (1.0 - opacity);
    if (!is_nearest && !is_farthest) weight = max(weight, passing_before(layer.hit.depth - slant));

    // A glow hides nothing, so it has no opacity by which to be corrected.
    const float is_outer = float(is_nearest || is_farthest || has(variant, variant_glows));
    const vec4 sum = vec4(weight * light_of(layer), weight.g * opacity.g);
    outer = is_outer * sum;
    inner = sum - outer;
#ifdef TINTED
    outer_opacity.rgb = is_outer * weight * opacity;
    inner_opacity.rgb = weight * opacity - outer_opacity.rgb;
#endif
}
