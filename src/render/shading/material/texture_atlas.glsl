// Textures on a device that has no texture array. They lie texel after texel in one image of words, and these overloads
// wrap and filter them as Vulkan says that a sampler does.
#ifndef LAMBENT_SHADING_MATERIAL_TEXTURE_ATLAS_GLSL
#define LAMBENT_SHADING_MATERIAL_TEXTURE_ATLAS_GLSL

#extension GL_EXT_control_flow_attributes : require
#include "render/base/math.glsl"
#include "render/scene/texture_records.h"

layout(set = 1, binding = 0) uniform usampler2D textures;  // as wide as a power of two

struct TableTexture {
    uint index;
};

uint atlas_word(uint at) {
    const int width = textureSize(textures, 0).x;
    return texelFetch(textures, ivec2(at & (width - 1), at >> findMSB(width)), 0).x;
}

uint header_word(TableTexture image, uint word) {
    return atlas_word(image.index * atlas_header_words + word);
}

ivec2 textureSize(TableTexture image, int level) {
    const uint size = header_word(image, atlas_size_word);
    return max(ivec2(size & 0xffff, size >> 16) >> level, 1);
}

int textureQueryLevels(TableTexture image) {
    return int(header_word(image, atlas_flag_word) & atlas_level_bits);
}

// One level of a texture.
struct AtlasLevel {
    uint first_word;
    ivec2 size;
    uint flags;
};

AtlasLevel level_of(TableTexture image, int level) {
    return AtlasLevel(header_word(image, atlas_level_words + level), textureSize(image, level),
                      header_word(image, atlas_flag_word));
}

vec4 wrapped_texel(AtlasLevel level, ivec2 texel) {
    const uvec2 wraps = uvec2(level.flags >> atlas_wrap_shift, level.flags >> (atlas_wrap_shift + 2)) & 3;
    const ivec2 turns = ivec2(floor((texel + 0.5) / level.size));
    const ivec2 repeated = texel - turns * level.size;
    const ivec2 mirrored = mix(repeated, level.size - 1 - repeated, equal(turns & 1, ivec2(1)));
    texel = clamp(mix(mix(repeated, texel, equal(wraps, uvec2(1))), mirrored, equal(wraps, uvec2(2))), ivec2(0),
                  level.size - 1);

    const bool is_half = has(level.flags, atlas_is_half);
    const uint at = level.first_word + (texel.y * level.size.x + texel.x) * (is_half ? 2 : 1);
    if (is_half) return unpack_color(uvec2(atlas_word(at), atlas_word(at + 1)));
    const vec4 value = unpackUnorm4x8(atlas_word(at));
    return has(level.flags, atlas_is_srgb) ? vec4(linear_from_srgb(value.rgb), value.a) : value;
}

vec4 texelFetch(TableTexture image, ivec2 texel, int level) {
    return wrapped_texel(level_of(image, level), texel);
}

// The mean of some trilinear taps, which are spread along an axis in UVs. It is one loop, so that it stays small.
vec4 filter_texture(TableTexture image, vec2 uv, float lod, ivec2 offset, vec2 axis, int taps) {
    const uint flags = header_word(image, atlas_flag_word);
    const bool is_linear = has(flags, lod > 0.0 ? atlas_minifies_linearly : atlas_magnifies_linearly);
    lod = clamp(lod, 0.0, float(flags & atlas_level_bits) - 1.0);
    if (!has(flags, atlas_blends_levels)) lod = ceil(lod - 0.5);
    const int levels = fract(lod) > 0.0 ? 2 : 1;

    vec4 sum = vec4(0.0);
    [[dont_unroll]] for (int tap = 0; tap < taps * levels; ++tap) {
        const int is_coarser = tap & (levels - 1);
        const AtlasLevel level = level_of(image, int(lod) + is_coarser);
        const vec2 place = (uv + ((tap / levels + 0.5) / taps - 0.5) * axis) * level.size - (is_linear ? 0.5 : 0.0);
        const vec2 share = is_linear ? fract(place) : vec2(0.0);
        const float weight = (is_coarser == 1 ? fract(lod) : 1.0 - fract(lod)) / taps;
        [[dont_unroll]] for (int i = 0; i < (is_linear ? 4 : 1); ++i) {
            const ivec2 corner = ivec2(i & 1, i >> 1);
            const vec2 shares = mix(1.0 - share, share, vec2(corner));
            sum += weight * shares.x * shares.y * wrapped_texel(level, ivec2(floor(place)) + corner + offset);
        }
    }
    return sum;
}

struct TextureFootprint {
    float lod;
    vec2 long_axis;
    int taps;
};

TextureFootprint footprint_in(TableTexture image, vec2 step_x, vec2 step_y) {
    const vec2 size = textureSize(image, 0);
    const vec2 sides = max(vec2(length(step_x * size), length(step_y * size)), 1e-10);
    const float longest = max(sides.x, sides.y);
    const float most_taps = header_word(image, atlas_flag_word) >> atlas_anisotropy_shift;
    const float stretch = clamp(longest / max(min(sides.x, sides.y), 1.0), 1.0, most_taps);
    return TextureFootprint(log2(longest / stretch), sides.x > sides.y ? step_x : step_y, int(ceil(stretch - 0.01)));
}

vec4 filter_over(TableTexture image, vec2 uv, vec2 step_x, vec2 step_y, float bias, ivec2 offset) {
    const TextureFootprint footprint = footprint_in(image, step_x, step_y);
    return filter_texture(image, uv, footprint.lod + bias, offset, footprint.long_axis, footprint.taps);
}

vec4 textureLodOffset(TableTexture image, vec2 uv, float lod, ivec2 offset) {
    return filter_texture(image, uv, lod, offset, vec2(0.0), 1);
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
    const AtlasLevel level = level_of(image, 0);
    const ivec2 low = ivec2(floor(uv * level.size - 0.5));
    return vec4(wrapped_texel(level, low + ivec2(0, 1))[component], wrapped_texel(level, low + 1)[component],
                wrapped_texel(level, low + ivec2(1, 0))[component], wrapped_texel(level, low)[component]);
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

#ifdef GL_FRAGMENT_SHADER
vec2 textureQueryLod(TableTexture image, vec2 uv) {
    const float lod = footprint_in(image, dFdx(uv), dFdy(uv)).lod;
    return vec2(clamp(lod, 0.0, textureQueryLevels(image) - 1.0), lod);
}
#endif

#endif
