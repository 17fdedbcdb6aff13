#version 460
// Shades the pixels of one shading model. That of the standard one also clears those of none.
#define HAS_LIGHTS
#include "render/base/compute.glsl"
#include "render/features/deferred/gbuffer.glsl"
#include "render/features/deferred/records.h"
#include "render/shading/shade.glsl"

layout(local_size_x = lighting_tile * lighting_tile) in;

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(set = 2, binding = 1) uniform sampler2D thin;
layout(set = 2, binding = 2) uniform usampler2D first;
layout(set = 2, binding = 3) uniform usampler2D second;
layout(set = 2, binding = 4) uniform writeonly image2D color;
layout(set = 2, binding = 5, rgba32ui) uniform writeonly uimage2D specular_lobes;

void main() {
    const ivec2 pixel = pixel_in_tiles(uvec2(view.size), lighting_tile);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    const uvec4 words = texelFetch(first, pixel, 0);
    if (model == model_standard && model_in(words) == model_none) {
        imageStore(color, pixel, vec4(0.0));
        if (has(sources, source_ssr)) imageStore(specular_lobes, pixel, uvec4(0));
    }
    if (model_in(words) != model) return;

    Hit hit = hit_at(pixel + 0.5, texelFetch(depth, pixel, 0).x);
    hit.smooth_normal = direction_from_octahedral(texelFetch(thin, pixel, 0).xy);
    const SurfaceOutput s = unpack_surface(Texels(words, texelFetch(second, pixel, 0)), hit);
    const Shading shading = shade(hit, s, full_quality);
    imageStore(color, pixel, vec4(clamp(shading.light, 0.0, brightest), 1.0));
    if (has(sources, source_ssr)) imageStore(specular_lobes, pixel, pack_lobe(shading.specular));
}
