#version 460
// Copies an image into rows of another, and repeats its last column across what is left of them.
#include "render/base/compute.glsl"
#include "render/base/math.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1, rgba16f) uniform writeonly image2D target;
layout(push_constant, scalar) uniform ParamBlock {
    PasteParams params;
};

void main() {
    const uint width = imageSize(target).x;
    const ivec2 pixel = ivec2(thread_index() % width, thread_index() / width);
    if (pixel.y >= params.row_count) return;
    const vec4 light = texelFetch(source, min(pixel, textureSize(source, 0) - 1), 0);
    imageStore(target, pixel + ivec2(0, params.first_row),
               vec4(min(params.gain * light.rgb, brightest), max(light.a, params.least_alpha)));
}
