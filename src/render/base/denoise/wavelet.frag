#version 460
// One level of an a-trous filter that keeps to the surface (Dammertz et al. 2010).
#include "render/base/denoise/signal.glsl"

layout(constant_id = 0) const int radius = 1;  // in steps
// The value is a part and a whole, and the filter stops where their ratio changes steeply.
layout(constant_id = 1) const bool keeps_ratio_edges = false;

layout(set = 2, binding = 0) uniform usampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    WaveletParams params;
};

layout(location = 0) out uvec4 result;

float ratio_of(vec4 value) {
    return value.x / max(value.y, 1e-9);
}

void main() {
    const SignalShape shape = params.shape;
    const uint layer = whole(gl_FragCoord.y / shape.size.y);
    const ivec2 place = whole(gl_FragCoord.xy) - ivec2(0, layer * shape.size.y);
    SignalTexel middle = texel_of(source, shape, place, layer);
    if (middle.depth > 0.0 && middle.spread > 0.0) {
        const vec3 position = position_in(shape, place, middle);
        const float tolerance = (1.0 + params.step) * shape.stride * pixel_size_at(middle.depth);
        const float ratio = ratio_of(middle.value);
        const float ratio_noise = (0.01 + 0.25 * sqrt(ratio * saturate(1.0 - ratio) + 0.002)) / params.step;
        const int side = 2 * radius + 1;
        float total = 1.0;
        // Opposite taps are weighed as one, so that a slope is neither taken for an edge nor shifted.
        for (int i = 0; i < side * side / 2; ++i) {
            const ivec2 offset = ivec2(i % side, i / side) - radius;
            vec4 values = vec4(0.0);
            float weights = 0.0;
            for (int way = -1; way <= 1; way += 2) {
                const ivec2 other = clamp(place + way * params.step * offset, ivec2(0), ivec2(shape.size) - 1);
                const SignalTexel texel = texel_of(source, shape, other, layer);
                const float weight =
                    likeness(texel, position_in(shape, other, texel) - position, middle.normal, tolerance);
                values += weight * texel.value;
                weights += weight;
            }
            float weight = middle.spread * exp(-params.falloff * dot(vec2(offset), vec2(offset)));
            if (keeps_ratio_edges) weight *= exp(-square((ratio_of(values) - ratio) / ratio_noise));
            middle.value += weight * values;
            total += weight * weights;
        }
        middle.value /= total;
    }
    result = pack_texel(middle);
}
