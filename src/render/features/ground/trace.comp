#version 460
// How much light would reach the ground, and how much of that the meshes keep from it: that of the sky and of glowing
// meshes, or else that of the suns and lamps.
#define HAS_LIGHTS
#include "render/base/compute.glsl"
#include "render/features/ground/plane.glsl"
#include "render/tracing/slice.glsl"
#include "render/tracing/trace.glsl"
#include "render/tracing/transport/light_tables.glsl"

layout(set = 2, binding = 0, rgba32ui) uniform writeonly uimage2D irradiance;  // a signal
layout(set = 2, binding = 1) buffer SumBlock {
    vec2 partial_sums[];  // from one slice for the next
};

// The sky is sampled by its brightness, and once more by the cosine.
LightSample sample_for_ground(uint source, vec3 position, vec2 u, out uint kinds) {
    kinds = every_caster;
    if (params.stride == 1) {
        const IncidentLight incident = evaluate_light(source, position);
        if (!incident.casts_shadows) kinds = 0;
        return sample_light(incident, u);
    }
    if (has_emissive_meshes && source > sky_samples)
        return sample_emissive(position, u, fract(u.yx * vec2(61.803399, 41.421356)), true);
    if (source == sky_samples) {
        const vec3 direction = sample_cosine(u).xzy;
        const float pdf = max(direction.y / pi, 1e-6);
        return LightSample(direction, endless, light_from_afar(direction, pdf, pdf) / pdf, pdf);
    }
    LightSample sky = has(sources, source_sky) ? sample_sky(source, u) : no_sample;
    sky.light *= mis_weight(sky.pdf, sky.direction.y / pi);
    return sky;
}

void main() {
    const ivec2 texel = own_pixel(params.size);
    if (any(greaterThanEqual(texel, ivec2(params.size)))) return;

    const uint place = texel.y * params.size.x + texel.x;
    vec2 sums = slice.first_step > 0 ? partial_sums[place] : vec2(0.0);
    for (uint i = slice.first_step; i < slice.end_step; ++i) {
        // Spread over the texel, or the edge of a sharp shadow would show its steps.
        const Ray sight = ray_through((texel + fract(0.5 + i * vec2(0.7548777, 0.5698403))) * params.stride);
        const float depth = depth_of_ground(sight);
        if (depth == 0.0) continue;
        const vec3 position = sight.origin + depth * sight.direction;
        const uint source = i / params.samples;
        uint kinds;
        const vec2 u = sobol(z_order(texel) * params.samples + i % params.samples,
                             hash_bits(view.seed) + 64 * params.seed + source);
        const LightSample sampled = sample_for_ground(source, position, u, kinds);
        const float light = dot(sampled.light, vec3(1.0 / 3.0)) * sampled.direction.y;
        if (!(light > 0.0)) continue;
        const vec3 passed = trace_transmittance(Ray(position, sampled.direction), sampled.distance, kinds, true);
        sums += light * vec2(1.0 - dot(passed, vec3(1.0 / 3.0)), 1.0);
    }
    partial_sums[place] = sums;
    imageStore(irradiance, texel, pack_ground(texel, vec4(sums / max(params.samples, sums.y / brightest), 0.0, 0.0)));
}
