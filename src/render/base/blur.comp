#version 460
// Halves an image under a tent of four texels each way.
#include "render/base/compute.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1, rgba16f) uniform writeonly image2D target;

void main() {
    const ivec2 size = imageSize(target);
    const ivec2 pixel = ivec2(thread_index() % size.x, thread_index() / size.x);
    if (pixel.y >= size.y) return;

    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) sum += textureLod(source, (pixel + 0.125 + 0.75 * vec2(i & 1, i >> 1)) / size, 0.0);
    imageStore(target, pixel, sum / 4.0);
}
