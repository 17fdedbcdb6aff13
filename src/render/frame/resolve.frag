#version 460
// The share of a pixel's mean that one sheet holds.
#include "render/base/math.glsl"

layout(constant_id = 0) const int lattice_step = 4;

layout(set = 2, binding = 0) uniform sampler2D sheet;
layout(push_constant, scalar) uniform ParamBlock {
    ivec2 origin;  // the middle sample of the first pixel
    ivec2 size;
};

layout(location = 0) out vec4 color;

const int samples = lattice_step * lattice_step + 1;

ivec2 turned(ivec2 point) {
    return lattice_step * point + ivec2(point.y, -point.x);
}

void main() {
    const ivec2 middle = origin + turned(whole(gl_FragCoord.xy));
    color = vec4(0.0);
    if (any(lessThan(middle, ivec2(-lattice_step))) || any(greaterThan(middle, size + lattice_step))) return;
    for (int i = 0; i < samples; ++i) {
        // Its column and row, in a grid that is `samples` times finer than the pixels.
        const ivec2 place = (i * ivec2(lattice_step, 1) + samples / 2) % samples - samples / 2;
        const ivec2 texel = middle + turned(place) / samples;
        const ivec2 held = clamp(texel, ivec2(0), size - 1);
        color += float(held == texel) / samples * texelFetch(sheet, held, 0);
    }
}
