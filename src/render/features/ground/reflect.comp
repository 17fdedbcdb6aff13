#version 460
// What the ground mirrors of the meshes, premultiplied.
#define HAS_LIGHTS
#include "render/base/compute.glsl"
#include "render/features/ground/plane.glsl"
#include "render/tracing/slice.glsl"
#include "render/tracing/transport/gathering.glsl"

layout(set = 2, binding = 0, rgba32ui) uniform writeonly uimage2D mirrored;  // a signal

const uint crossings = 12;
const float brightest_sample = 1.5;  // a few samples of a highlight would be specks

void main() {
    const ivec2 pixel = own_pixel(params.size);
    if (any(greaterThanEqual(pixel, ivec2(params.size)))) return;

    const mat3 frame = frame_about(vec3(0.0, 1.0, 0.0));
    vec4 sum = vec4(0.0);
    for (uint i = 0; i < params.samples; ++i) {
        const SobolSampler numbers = sampler_for_pixel(pixel, i, view.seed + 64 * params.seed);
        const Ray sight = ray_through(pixel + sample_2d(numbers, for_pixel));
        const float depth = depth_of_ground(sight);
        if (depth == 0.0) continue;
        const vec3 to_eye = -normalize(sight.direction);
        vec3 direction = reflect(-to_eye, facet_about(frame, vec2(max(square(params.roughness), 1e-4)), to_eye,
                                                      sample_2d(numbers, for_direction)));
        direction.y = abs(direction.y);
        const Gathered found = gather_along(
            path_along(Ray(sight.origin + depth * sight.direction, direction), 0.0, square(params.roughness)), numbers,
            true, crossings);
        // What passes straight through glass leaves the background as it is.
        const float open = smoothstep(0.1, 0.7, dot(direction, found.last_direction));
        const vec3 light = found.incoming.light + (1.0 - open) * found.incoming.sky;
        sum +=
            vec4(light / max(max_of(light) / brightest_sample, 1.0), 1.0 - open * saturate(min_of(found.throughput)));
    }
    imageStore(mirrored, pixel, pack_ground(pixel, sum / params.samples));
}
