#version 460
// Ground-truth ambient occlusion (Jimenez et al. 2016): in a few planes through the ray to the eye, find the horizon on
// each side, and integrate the cosine between them. Each hidden arc counts by how bright the sky is that way.
#include "render/base/view/view.glsl"
#include "render/features/ssao/records.h"

layout(set = 2, binding = 0) uniform sampler2D depths;
layout(set = 2, binding = 1) uniform sampler2D depth;
layout(set = 2, binding = 2) uniform sampler2D sky_atlas;
layout(push_constant, scalar) uniform ParamBlock {
    SsaoParams params;
};

layout(location = 0) out vec2 result;  // visibility, and depth

const uint steps = 6;

vec3 position_at(ivec2 texel, float metres) {
    const Ray ray = ray_through(params.stride * texel + 0.5);
    return ray.origin + metres * ray.direction;
}

// A step of one pixel along the surface. Stored depth is linear over a plane, so the side on which it bends least is
// of this surface.
vec3 step_along(ivec2 pixel, ivec2 axis, float stored, vec3 position) {
    vec4 others;
    for (int i = 0; i < 4; ++i) {
        const ivec2 other = pixel + ((i & 1) + 1) * (1 - (i & 2)) * axis;
        const ivec2 held = clamp(other, ivec2(0), whole(view.size) - 1);
        others[i] = held == other ? texelFetch(depth, held, 0).x : 0.0;
    }
    const vec2 bends = abs(2.0 * others.xz - others.yw - stored) + vec2(equal(others.xz, vec2(0.0)));
    const float side = bends.x < bends.y ? 1.0 : -1.0;
    const Ray ray = ray_through(pixel + 0.5 + side * axis);
    const float next = bends.x < bends.y ? others.x : others.z;
    return side * (ray.origin + depth_along(ray, next > 0.0 ? next : stored) * ray.direction - position);
}

vec3 normal_at(ivec2 pixel, vec3 position, vec3 to_eye) {
    const float stored = texelFetch(depth, pixel, 0).x;
    const vec3 normal = safe_normalize(cross(safe_normalize(step_along(pixel, ivec2(0, 1), stored, position)),
                                             safe_normalize(step_along(pixel, ivec2(1, 0), stored, position))));
    return dot(normal, to_eye) < 0.0 ? -normal : normal;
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

// Of the light from around, as one level of the sky's atlas has it.
float brightness_along(vec3 direction, vec4 level) {
    direction.xz = mat2(params.sky_turn, -params.sky_turn.y, params.sky_turn.x) * direction.xz;
    const vec2 place = level.xy + level.zw * octahedral_from_direction(direction);
    return params.even_light + params.sky_scale * luminance(textureLod(sky_atlas, place, 0.0).rgb) + 1e-12;
}

void main() {
    const ivec2 texel = whole(gl_FragCoord.xy);
    const float metres = texelFetch(depths, texel, 0).x;
    result = vec2(1.0, metres);
    if (metres == 0.0) return;

    const vec3 position = position_at(texel, metres);
    const vec3 to_eye = direction_to_eye(position);
    const vec3 normal = normal_at(params.stride * texel, position, to_eye);
    const float texel_size = params.stride * pixel_size_at(metres);
    const float radius = min(params.radius, 0.4 * view.size.y * pixel_size_at(metres));
    const ivec2 last = textureSize(depths, 0) - 1;
    // Any 3x3 texels hold the whole pattern, so the blur removes it.
    const vec2 noise = fract(params.noise + (vec2(texel.x % 3, texel.y % 3) * mat2(3, 1, 1, 3)) * vec2(1.0, 4.0) / 9.0);

    const float mean_brightness = brightness_along(normal, params.irradiance_place);
    vec2 sums = vec2(0.0, 1e-6);  // of what is lit, and of what would be in the open
    // Unrolled, these would take lavapipe far longer to compile than to run.
    [[dont_unroll]] for (uint slice = 0; slice < params.slices; ++slice) {
        const float turn = pi * (slice + noise.x) / params.slices;
        const float first_step = fract(noise.y + 0.618034 * slice);
        const vec2 heading = vec2(cos(turn), sin(turn));
        const vec3 sideways = mat2x3(view.origin_from_clip + view.direction_from_clip) * (heading / view.size);
        const vec3 across = normalize(sideways - to_eye * dot(sideways, to_eye));
        const vec2 flat_normal = vec2(max(dot(normal, to_eye), 0.01), dot(normal, across));
        const float open = -flat_normal.y * inversesqrt(dot(flat_normal, flat_normal));

        [[dont_unroll]] for (float side = -1.0; side < 2.0; side += 2.0) {
            float horizon = side * open;
            for (uint i = 0; i < steps; ++i) {
                const float reach = 1.0 + radius / texel_size * square((i + first_step) / steps);
                const ivec2 other = clamp(texel + whole(round(side * reach * heading)), ivec2(0), last);
                const float other_depth = texelFetch(depths, other, 0).x;
                const vec3 offset = position_at(other, other_depth) - position;
                const float inverse_distance = inversesqrt(max(dot(offset, offset), 1e-30));
                const bool rises = other_depth > 0.0 && dot(offset, normal) * inverse_distance > params.bias;
                const float share = rises ? saturate(2.0 - 2.0 * dot(offset, offset) * inverse_distance / radius) : 0.0;
                horizon = max(horizon, mix(side * open, dot(offset, to_eye) * inverse_distance, share));
            }
            const vec2 own = flat_normal * vec2(1.0, side);
            const float lit = lit_arc(horizon, own);
            float hidden = lit_arc(side * open, own) - lit;
            if (hidden > 0.01) {
                const float middle = mix(horizon, side * open, 0.35);
                hidden *= brightness_along(middle * to_eye + side * sqrt(max(1.0 - middle * middle, 0.0)) * across,
                                           params.sky_place) /
                          mean_brightness;
            }
            sums += vec2(lit, lit + hidden);
        }
    }
    result.x = saturate(sums.x / sums.y + 1e-4);
}
