#version 460
// A level of a pyramid that holds the nearest depth under each texel. The finest is a copy.
#include "render/base/compute.glsl"

layout(local_size_x = 64) in;

layout(constant_id = 0) const int span = 2;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1, r32f) uniform writeonly image2D target;

void main() {
    const ivec2 texel = pixel_in_tiles(imageSize(target), 8);
    if (any(greaterThanEqual(texel, imageSize(target)))) return;
    float nearest = 0.0;
    for (int i = 0; i < span * span; ++i)
        nearest =
            max(nearest, texelFetch(source, min(span * texel + ivec2(i & 1, i >> 1), textureSize(source, 0) - 1), 0).x);
    imageStore(target, texel, vec4(nearest));
}
