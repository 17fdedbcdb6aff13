#version 460
// Copies one level of a camera's picture into the texture atlas.
#include "render/base/compute.glsl"
#include "render/scene/texture_records.h"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform sampler2D picture;
layout(set = 2, binding = 1, r32ui) uniform writeonly uimage2D atlas;
layout(push_constant, scalar) uniform ParamBlock {
    AtlasStoreParams params;
};

void main() {
    const uvec2 size = textureSize(picture, int(params.level));
    if (thread_index() >= size.x * size.y) return;
    const vec4 texel = texelFetch(picture, ivec2(thread_index() % size.x, thread_index() / size.x), int(params.level));
    const uint width = imageSize(atlas).x;
    for (uint i = 0; i < 2; ++i) {
        const uint at = params.first_word + 2 * thread_index() + i;
        imageStore(atlas, ivec2(at % width, at / width), uvec4(packHalf2x16(i == 0 ? texel.rg : texel.ba)));
    }
}
