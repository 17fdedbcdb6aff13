#version 460
// Puts one face of a capture among the others.
#include "render/base/compute.glsl"
#include "render/base/math.glsl"
#include "render/features/probes/records.h"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1) uniform writeonly image2D target;
layout(push_constant, scalar) uniform ParamBlock {
    FaceParams params;
};

void main() {
    const ivec2 texel = pixel_in_tiles(textureSize(source, 0), 8);
    if (all(lessThan(texel, textureSize(source, 0))))
        imageStore(target, ivec2(params.corner) + texel,
                   clamp(params.gain * texelFetch(source, texel, 0), 0.0, brightest));
}
