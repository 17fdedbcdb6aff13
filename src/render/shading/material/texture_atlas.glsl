// Textures on a device that has no texture array. They lie side by side in one image, which the device filters
// bilinearly. These overloads do the rest of what Vulkan says that a sampler does.
#ifndef LAMBENT_SHADING_MATERIAL_TEXTURE_ATLAS_GLSL
#define LAMBENT_SHADING_MATERIAL_TEXTURE_ATLAS_GLSL

#extension GL_EXT_control_flow_attributes : require
#include "render/base/math.glsl"
#include "render/scene/texture_records.h"

layout(set = 1, binding = 0) uniform sampler2D textures;
layout(set = 3, binding = 12) readonly buffer AtlasBlock {
    vec2 atlas_texel;  // in UVs
    AtlasEntry atlas_entries[];
};

struct TableTexture {
    uint index;
};

ivec2 size_of(AtlasEntry entry, int level) {
    return max(ivec2(unpack_pair(entry.size)) >> level, 1);
}

ivec2 textureSize(TableTexture image, int level) {
    return size_of(atlas_entries[image.index], level);
}

int textureQueryLevels(TableTexture image) {
    return int(atlas_entries[image.index].flags & atlas_level_bits);
}

// The place is in texels, and not yet wrapped.
vec4 filter_level(AtlasEntry entry, int level, vec2 place) {
    const vec2 size = size_of(entry, level);
    const uvec2 wraps = uvec2(entry.flags >> atlas_wrap_shift, entry.flags >> (atlas_wrap_shift + 2)) & 3;
    const vec2 turns = floor(place / size);
    const vec2 repeated = place - turns * size;
    const vec2 mirrored = mix(repeated, size - repeated, greaterThan(fract(0.5 * turns), vec2(0.0)));
    place = mix(mix(repeated, place, equal(wraps, uvec2(1))), mirrored, equal(wraps, uvec2(2)));
    const vec2 held = clamp(place, vec2(0.5), size - 0.5);
    // Within half a texel of its edge, a texture that repeats has a share of the opposite one.
    const vec2 across = mix(vec2(0.0), abs(place - held), equal(wraps, uvec2(0)));

    const vec2 corner = ivec2(corner_of(entry, level));
    const int sides = across == vec2(0.0) ? 1 : 4;
    vec4 sum = vec4(0.0);
    [[dont_unroll]] for (int i = 0; i < sides; ++i) {
        const bvec2 is_opposite = bvec2(i & 1, i & 2);
        const vec2 shares = mix(1.0 - across, across, is_opposite);
        sum += shares.x * shares.y *
               textureLod(textures, (corner + mix(held, size - held, is_opposite)) * atlas_texel, 0.0);
    }
    return sum;
}

vec4 texelFetch(TableTexture image, ivec2 texel, int level) {
    return filter_level(atlas_entries[image.index], level, texel + 0.5);
}

// The mean of some trilinear taps, which are spread along an axis in UVs. It is one loop, so that it stays small.
vec4 filter_texture(AtlasEntry entry, vec2 uv, float lod, ivec2 offset, vec2 axis, int taps) {
    const bool is_linear = has(entry.flags, lod > 0.0 ? atlas_minifies_linearly : atlas_magnifies_linearly);
    lod = clamp(lod, 0.0, int(entry.flags & atlas_level_bits) - 1.0);
    if (!has(entry.flags, atlas_blends_levels)) lod = ceil(lod - 0.5);
    const int blends = int(fract(lod) > 0.0);

    vec4 sum = vec4(0.0);
    [[dont_unroll]] for (int tap = 0; tap < taps << blends; ++tap) {
        const int level = whole(lod) + (tap & blends);
        const vec2 place = (uv + (((tap >> blends) + 0.5) / taps - 0.5) * axis) * size_of(entry, level) + offset;
        const float weight = (tap & blends) == 1 ? fract(lod) : 1.0 - fract(lod);
        sum += weight * filter_level(entry, level, is_linear ? place : floor(place) + 0.5);
    }
    return sum / taps;
}

struct TextureFootprint {
    float lod;
    vec2 long_axis;
    int taps;
};

TextureFootprint footprint_in(AtlasEntry entry, vec2 step_x, vec2 step_y) {
    const vec2 size = size_of(entry, 0);
    const vec2 sides = max(vec2(length(step_x * size), length(step_y * size)), 1e-10);
    const float longest = max(sides.x, sides.y);
    const float most_taps = int(entry.flags >> atlas_anisotropy_shift);
    const float stretch = clamp(longest / max(min(sides.x, sides.y), 1.0), 1.0, most_taps);
    return TextureFootprint(log2(longest / stretch), sides.x > sides.y ? step_x : step_y, whole(stretch + 0.99));
}

vec4 filter_over(TableTexture image, vec2 uv, vec2 step_x, vec2 step_y, float bias, ivec2 offset) {
    const AtlasEntry entry = atlas_entries[image.index];
    const TextureFootprint footprint = footprint_in(entry, step_x, step_y);
    return filter_texture(entry, uv, footprint.lod + bias, offset, footprint.long_axis, footprint.taps);
}

vec4 textureLodOffset(TableTexture image, vec2 uv, float lod, ivec2 offset) {
    return filter_texture(atlas_entries[image.index], uv, lod, offset, vec2(0.0), 1);
}

vec4 textureLod(TableTexture image, vec2 uv, float lod) {
    return textureLodOffset(image, uv, lod, ivec2(0));
}

vec4 textureGrad(TableTexture image, vec2 uv, vec2 step_x, vec2 step_y) {
    return filter_over(image, uv, step_x, step_y, 0.0, ivec2(0));
}

vec4 texelFetchOffset(TableTexture image, ivec2 texel, int level, ivec2 offset) {
    return texelFetch(image, texel + offset, level);
}

vec4 textureGather(TableTexture image, vec2 uv, int component) {
    const ivec2 low = ivec2(floor(uv * textureSize(image, 0) - 0.5));
    vec4 four;
    [[dont_unroll]] for (int i = 0; i < 4; ++i)
        four[i] = texelFetch(image, low + ivec2(i == 1 || i == 2, i < 2), 0)[component];
    return four;
}

vec4 textureGather(TableTexture image, vec2 uv) {
    return textureGather(image, uv, 0);
}

vec4 textureOffset(TableTexture image, vec2 uv, ivec2 offset, float bias) {
#ifdef GL_FRAGMENT_SHADER
    return filter_over(image, uv, dFdx(uv), dFdy(uv), bias, offset);
#else
    return textureLodOffset(image, uv, 0.0, offset);
#endif
}

vec4 textureOffset(TableTexture image, vec2 uv, ivec2 offset) {
    return textureOffset(image, uv, offset, 0.0);
}

vec4 texture(TableTexture image, vec2 uv, float bias) {
    return textureOffset(image, uv, ivec2(0), bias);
}

vec4 texture(TableTexture image, vec2 uv) {
    return texture(image, uv, 0.0);
}

vec4 textureProj(TableTexture image, vec3 place) {
    return texture(image, place.xy / place.z);
}

vec4 textureProj(TableTexture image, vec4 place) {
    return texture(image, place.xy / place.w);
}

vec2 level_over(TableTexture image, vec2 step_x, vec2 step_y) {
    const float lod = footprint_in(atlas_entries[image.index], step_x, step_y).lod;
    return vec2(clamp(lod, 0.0, textureQueryLevels(image) - 1.0), lod);
}

#ifdef GL_FRAGMENT_SHADER
vec2 textureQueryLod(TableTexture image, vec2 uv) {
    return level_over(image, dFdx(uv), dFdy(uv));
}
#endif

#endif
