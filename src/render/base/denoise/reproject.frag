#version 460
// Adds a frame to a running mean that follows the surface. A mean that this frame's texels belie is pulled to them.
#include "render/base/denoise/signal.glsl"

layout(constant_id = 0) const bool has_motion = false;

layout(set = 2, binding = 0) uniform usampler2D fresh;
layout(set = 2, binding = 1) uniform usampler2D past;
layout(set = 2, binding = 2) uniform sampler2D thin;
layout(push_constant, scalar) uniform ParamBlock {
    ReprojectParams params;
};

layout(location = 0) out uvec4 result;

// Its age is 0 if the surface was not seen.
SignalTexel recall(ivec2 place, uint layer, SignalTexel now) {
    const SignalShape shape = params.shape;
    const vec4 position = vec4(position_in(shape, place, now), 1.0);
    const vec4 clip = params.past_clip_from_relative * position;
    const vec2 own_motion = has_motion ? texelFetch(thin, place * int(shape.stride), 0).zw : vec2(0.0);
    const vec2 point = ((0.5 * clip.xy / clip.w + 0.5) * view.size + own_motion - 0.5) / shape.stride;
    SignalTexel mean = no_texel;
    if (clip.w <= 0.0 || point != clamp(point, vec2(-0.5), vec2(shape.size) - 0.5)) return mean;

    // Depth changes from texel to texel with the slope, and by an unknown amount if the surface moves.
    const float slope = 1.0 / max(abs(dot(now.normal, direction_to_eye(position.xyz))), 0.1);
    const float tolerance = (2.0 * shape.stride * slope + 2.0 * length(own_motion)) * pixel_size_at(now.depth);
    const float depth = dot(params.past_depth, position);
    float total = 0.0;
    for (int i = 0; i < 4; ++i) {
        const ivec2 other = whole(point) + ivec2(i & 1, i >> 1);
        const SignalTexel texel = texel_of(past, shape, other, layer);
        const vec2 nearness = 1.0 - abs(point - other);
        const float weight =
            nearness.x * nearness.y * likeness(texel, (texel.depth - depth) * now.normal, now.normal, tolerance);
        mean.value += weight * texel.value;
        mean.age += weight * texel.age;
        total += weight;
    }
    if (total < 0.05) return no_texel;
    mean.value *= params.gain / total;
    mean.age /= total;
    return mean;
}

vec4 hold_to_neighbours(vec4 value, ivec2 place, uint layer) {
    vec4 mean = vec4(0.0);
    vec4 squares = vec4(0.0);
    for (int i = 0; i < 9; ++i) {
        const vec4 around = texel_of(fresh, params.shape, place + ivec2(i % 3, i / 3) - 1, layer).value;
        mean += around / 9.0;
        squares += around * around / 9.0;
    }
    const vec4 reach = params.tolerance * (sqrt(max(squares - mean * mean, 0.0)) + 0.02 * max(abs(mean), abs(value)));
    return clamp(value, mean - reach, mean + reach);
}

void main() {
    const uint layer = whole(gl_FragCoord.y / params.shape.size.y);
    const ivec2 place = whole(gl_FragCoord.xy) - ivec2(0, layer * params.shape.size.y);
    SignalTexel now = texel_of(fresh, params.shape, place, layer);
    if (now.depth > 0.0) {
        SignalTexel mean = recall(place, layer, now);
        if (params.tolerance > 0.0) mean.value = hold_to_neighbours(mean.value, place, layer);
        now.age = min(mean.age + 1.0, params.memory);
        now.value = mix(mean.value, now.value, 1.0 / now.age);
    }
    result = pack_texel(now);
}
