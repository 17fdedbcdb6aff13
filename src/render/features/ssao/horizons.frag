#version 460
// Ground-truth ambient occlusion (Jimenez et al. 2016): in a few planes through the ray to the eye, find the horizon on
// each side, and integrate the cosine between them.
#include "render/base/view/view.glsl"
#include "render/features/ssao/records.h"

layout(set = 2, binding = 0) uniform sampler2D depths;
layout(set = 2, binding = 1) uniform sampler2D thin;
layout(push_constant, scalar) uniform ParamBlock {
    SsaoParams params;
};

layout(location = 0) out vec2 result;  // visibility, and depth

const uint slices = 2;
const uint steps = 6;

vec3 position_at(ivec2 texel, float depth) {
    const Ray ray = ray_through(2 * texel + 0.5);
    return ray.origin + depth * ray.direction;
}

// Within 0.01.
float quick_acos(float x) {
    const float angle = (pi / 2.0 - 0.156583 * abs(x)) * sqrt(max(1.0 - abs(x), 0.0));
    return x < 0.0 ? pi - angle : angle;
}

// From the eye's direction to a horizon on the side where the normal has that sine.
float lit_arc(float horizon_cosine, vec2 normal) {
    const float sine = sqrt(max(1.0 - square(horizon_cosine), 0.0));
    return normal.x * sine * sine + normal.y * (quick_acos(horizon_cosine) - sine * horizon_cosine);
}

void main() {
    const ivec2 texel = whole(gl_FragCoord.xy);
    const float depth = texelFetch(depths, texel, 0).x;
    result = vec2(1.0, depth);
    if (depth == 0.0) return;

    const vec3 position = position_at(texel, depth);
    const vec3 to_eye = direction_to_eye(position);
    const vec3 normal = direction_from_octahedral(texelFetch(thin, 2 * texel, 0).xy);
    const float texel_size = 2.0 * pixel_size_at(depth);
    const float radius = min(params.radius, 0.2 * view.size.y * texel_size);
    const ivec2 last = textureSize(depths, 0) - 1;
    // Any 3x3 texels hold the whole pattern, so the blur removes it.
    const vec2 noise = fract(params.noise + (vec2(texel.x % 3, texel.y % 3) * mat2(3, 1, 1, 3)) * vec2(1.0, 4.0) / 9.0);

    vec2 sums = vec2(0.0, 1e-6);  // of what is lit, and of what would be in the open
    for (uint slice = 0; slice < slices; ++slice) {
        const float turn = pi * (slice + noise.x) / slices;
        const vec2 heading = vec2(cos(turn), sin(turn));
        const vec3 sideways = mat2x3(view.origin_from_clip + view.direction_from_clip) * (heading / view.size);
        const vec3 across = normalize(sideways - to_eye * dot(sideways, to_eye));
        const vec2 flat_normal = vec2(max(dot(normal, to_eye), 0.01), dot(normal, across));
        const float open = -flat_normal.y * inversesqrt(dot(flat_normal, flat_normal));

        for (float side = -1.0; side < 2.0; side += 2.0) {
            float horizon = side * open;
            for (uint i = 0; i < steps; ++i) {
                const float reach = 1.0 + radius / texel_size * square((i + noise.y) / steps);
                const ivec2 other = clamp(texel + whole(round(side * reach * heading)), ivec2(0), last);
                const float other_depth = texelFetch(depths, other, 0).x;
                const vec3 offset = position_at(other, other_depth) - position;
                const float inverse_distance = inversesqrt(max(dot(offset, offset), 1e-30));
                const bool rises = other_depth > 0.0 && dot(offset, normal) * inverse_distance > params.bias;
                const float share = rises ? saturate(2.0 - 2.0 * dot(offset, offset) * inverse_distance / radius) : 0.0;
                horizon = max(horizon, mix(side * open, dot(offset, to_eye) * inverse_distance, share));
            }
            const vec2 own = flat_normal * vec2(1.0, side);
            sums += vec2(lit_arc(horizon, own), lit_arc(side * open, own));
        }
    }
    result.x = saturate(sums.x / sums.y + 1e-4);
}
