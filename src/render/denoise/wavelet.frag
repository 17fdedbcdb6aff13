#version 460
// One level of an a-trous filter that keeps to the surface (Dammertz et al. 2010).
#include "render/denoise/signal.glsl"

layout(set = 2, binding = 0) uniform usampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    WaveletParams params;
};

layout(location = 0) out uvec4 result;

void main() {
    const SignalShape shape = params.shape;
    const uint layer = whole(gl_FragCoord.y / shape.size.y);
    const ivec2 place = whole(gl_FragCoord.xy) - ivec2(0, layer * shape.size.y);
    SignalTexel middle = texel_of(source, shape, place, layer);
    if (middle.depth > 0.0 && middle.spread > 0.0) {
        const vec3 position = position_in(shape, place, middle);
        const float tolerance = (1.0 + params.step) * shape.stride * pixel_size_at(middle.depth);
        float total = 1.0;
        for (int i = 0; i < 9; ++i) {
            if (i == 4) continue;
            const ivec2 other = clamp(place + params.step * (ivec2(i % 3, i / 3) - 1), ivec2(0), ivec2(shape.size) - 1);
            const SignalTexel texel = texel_of(source, shape, other, layer);
            const float weight = (i % 2 == 1 ? 0.5 : 0.25) * middle.spread *
                                 likeness(texel, position_in(shape, other, texel) - position, middle.normal, tolerance);
            middle.value += weight * texel.value;
            total += weight;
        }
        middle.value /= total;
    }
    result = pack_texel(middle);
}
