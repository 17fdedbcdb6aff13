#version 460
// Copies one level of a camera's picture into the texture atlas.
#include "render/base/compute.glsl"
#include "render/scene/texture_records.h"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform sampler2D picture;
layout(set = 2, binding = 1, rgba16f) uniform writeonly image2D atlas;
layout(push_constant, scalar) uniform ParamBlock {
    AtlasStoreParams params;
};

void main() {
    const uvec2 size = textureSize(picture, int(params.level));
    if (thread_index() >= size.x * size.y) return;
    const ivec2 texel = ivec2(thread_index() % size.x, thread_index() / size.x);
    imageStore(atlas, ivec2(params.corner) + texel, texelFetch(picture, texel, int(params.level)));
}
