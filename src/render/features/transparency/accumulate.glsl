// Shades each layer, and adds it up by how much of it gets past those in front. For the outer two of a pixel that is
// known exactly. The inner ones ask the volume, and have sums of their own, so that its errors stay among them.
#ifndef LAMBENT_TRANSPARENCY_ACCUMULATE_GLSL
#define LAMBENT_TRANSPARENCY_ACCUMULATE_GLSL

#include "render/features/transparency/layer.glsl"

layout(set = 2, binding = 6) readonly buffer WarpBlock {
    uint warp[];
};
layout(set = 2, binding = 7) readonly buffer VoxelBlock {
    uint voxels[];
};
layout(set = 2, binding = 8) uniform sampler2D extent;

// Light, and opacity.
layout(location = 0) out vec4 inner;
#ifdef HALF_RATE
vec4 outer;
#else
layout(location = 1) out vec4 outer;
#endif

#ifdef TINTED
layout(set = 2, binding = 9) uniform sampler2D tint;
layout(location = 2) out vec4 inner_opacity;
layout(location = 3) out vec4 outer_opacity;
#endif

vec3 passing_at(uvec2 cell, float depth) {
    const uint word = voxels[voxel_at(cell, warp[whole_slice(virtual_slice(depth) - 0.5)])];
    return has(variant, variant_tinted) ? unpack_rgb9e5(word) : vec3(uintBitsToFloat(word));
}

// Each of the four cells around is asked at the depth that the layer has there, going by its slope, so that the layer
// neither hides itself nor overtakes those that lie along it. One that is curved needs a little room besides.
vec3 passing_before(vec2 pixel, float depth, vec2 slope) {
    const vec2 place = pixel * volume.cells_per_pixel - 0.5;
    const vec2 held = clamp(place, vec2(volume.corner), volume.last_place);
    const vec2 share = fract(held);
    const uvec2 cell = whole(held);
    slope *= volume.cell;
    depth += dot(floor(held) - place, slope) - 0.1 * (abs(slope.x) + abs(slope.y));
    return mix(
        mix(passing_at(cell, depth), passing_at(cell + uvec2(1, 0), depth + slope.x), share.x),
        mix(passing_at(cell + uvec2(0, 1), depth + slope.y), passing_at(cell + 1, depth + slope.x + slope.y), share.x),
        share.y);
}

// Whether all the fragments that run together are inner layers, by a wide margin. That is known before any material
// runs.
bool are_all_inner() {
    if (!lanes_share_material || has(carried, carries_cut)) return false;
    const vec2 ends = texelFetch(extent, whole(gl_FragCoord.xy), 0).xy;
    const float margin = 0.002 * gl_FragCoord.z;
    return subgroupOr(uint(gl_FragCoord.z + margin >= ends.x || (gl_FragCoord.z - margin) * ends.y <= 1.0)) == 0;
}

void main() {
    // lavapipe would shade on after a discard.
    outer = inner = vec4(0.0);
#ifdef TINTED
    outer_opacity = inner_opacity = vec4(0.0);
#endif
    if (has(variant, variant_outer_only) && are_all_inner()) return;
    const Layer layer = run_sheer_layer();
    const bool is_half_rate = has(variant, variant_half_rate);
    const vec2 slope = (is_half_rate ? 0.5 : 1.0) * vec2(dFdx(layer.hit.depth), dFdy(layer.hit.depth));
    if (layer.alpha == 0.0) return;

    // At half rate there is no depth test, but what is hidden passes for an outer layer.
    const ivec2 pixel = whole(layer.hit.pixel);
    const vec4 ends = texelFetch(extent, pixel, 0);
    const bool is_nearest = layer.stored_depth + layer.epsilon >= ends.x;
    const bool is_outer = is_nearest || (layer.stored_depth - layer.epsilon) * ends.y <= 1.0;
    if (is_outer ? is_half_rate : has(variant, variant_outer_only)) return;

#ifdef TINTED
    const vec3 through_all = 1.0 - texelFetch(tint, pixel, 0).rgb;
#else
    const vec3 through_all = 1.0 - ends.aaa;
#endif
    const vec3 opacity = opacity_of(layer);
    vec3 weight = is_nearest ? vec3(1.0) : through_all / (1.0 - opacity);
    if (is_half_rate || (!is_outer && !has(variant, variant_outer_only)))
        weight = passing_before(layer.hit.pixel, layer.hit.depth, slope);

    // Additive light hides nothing, so it has no opacity by which to be corrected.
    const float exact = float(!is_half_rate && (is_outer || is_additive));
    const vec4 sum = vec4(weight * light_of(layer, ShadeOptions(is_half_rate || !is_nearest, 4)), weight.g * opacity.g);
    outer = exact * sum;
    inner = sum - outer;
#ifdef TINTED
    outer_opacity = vec4(exact * weight * opacity, 0.0);
    inner_opacity = vec4(weight * opacity, 0.0) - outer_opacity;
#endif
}

#endif
