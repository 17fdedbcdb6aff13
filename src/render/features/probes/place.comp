#version 460
// Puts one probe's atlas among the others.
#include "render/base/compute.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform usampler2D source;
layout(set = 2, binding = 1, r32ui) uniform writeonly uimage2D target;
layout(push_constant, scalar) uniform ParamBlock {
    ivec2 corner;
};

void main() {
    const ivec2 texel = pixel_in_tiles(textureSize(source, 0), 8);
    if (all(lessThan(texel, textureSize(source, 0)))) imageStore(target, corner + texel, texelFetch(source, texel, 0));
}
