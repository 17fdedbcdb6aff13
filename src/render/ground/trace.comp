#version 460
// How much light would reach the ground, and how much of that the meshes keep from it: the sky's, or else that of the
// suns and lamps.
#define HAS_LIGHTS
// clang-format off: each of these stands on those before it
#include "render/rays/trace.glsl"
#include "render/lighting/shade.glsl"
#include "render/reference/records.h"
#include "render/ground/records.h"

layout(push_constant, scalar) uniform ParamBlock {
    GroundParams params;
};

#include "render/common/sobol.glsl"
#include "render/reference/sources.glsl"
// clang-format on

layout(set = 2, binding = 0, rgba16f) uniform writeonly image2D irradiance;

// A draw from the sky is one by the cosine, and those by its brightness.
Arrival arrival_of(uint source, vec3 position, vec2 u, out uint kinds) {
    kinds = every_caster;
    if (params.stride == 1) {
        const Disc disc = disc_of(source, position);
        if (!disc.casts_shadows) kinds = 0;
        return sample_source(disc, u);
    }
    if (source == sky_draws) {
        const vec3 direction = sample_cosine(u).xzy;
        const float density = max(direction.y / pi, 1e-6);
        return Arrival(direction, endless, light_from_afar(direction, density, density) / density, density);
    }
    Arrival sky = has(sources, source_sky) ? sample_sky(source, u) : nothing;
    sky.light *= share_of(sky.density, sky.direction.y / pi);
    return sky;
}

void main() {
    const ivec2 texel = pixel_in_spread_tiles(params.size, 8);
    if (any(greaterThanEqual(texel, ivec2(params.size)))) return;
    const Ray sight = ray_through((texel + 0.5) * params.stride);
    const float depth = (params.height - sight.origin.y) / sight.direction.y;
    const vec3 position = sight.origin + depth * sight.direction;
    const uint source_count = params.stride == 1 ? lighting.sun_count + params.lamp_count : sky_draws + 1;
    const uint count = depth > 0.0 && sight.direction.y < 0.0 ? params.draws * source_count : 0;

    vec2 sums = vec2(0.0);
    for (uint i = 0; i < count; ++i) {
        const uint source = i / params.draws;
        uint kinds;
        const vec2 u = sobol(z_order(texel) * params.draws + i % params.draws,
                             hash_bits(globals.seed) + 64 * params.seed + source);
        const Arrival arrival = arrival_of(source, position, u, kinds);
        const float light = dot(arrival.light, vec3(1.0 / 3.0)) * arrival.direction.y;
        if (!(light > 0.0)) continue;
        const vec3 passed = trace_transmittance(Ray(position, arrival.direction), arrival.distance, kinds, true);
        sums += light * vec2(1.0 - dot(passed, vec3(1.0 / 3.0)), 1.0);
    }
    imageStore(irradiance, texel, vec4(sums / max(params.draws, sums.y / brightest), 0.0, 0.0));
}
