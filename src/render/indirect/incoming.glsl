// The light that comes to a point from around: the first include of a pass that gathers it. A ray goes on through
// whatever is transparent, and what stops it is shaded as a pixel would be, with surfels for all further bounces.
#define HAS_LIGHTS
// clang-format off: each of these stands on those before it
#include "render/rays/trace.glsl"
#include "render/lighting/shade.glsl"
#include "render/indirect/records.h"
#include "render/reference/records.h"

layout(push_constant, scalar) uniform ParamBlock {
    GatherParams params;
};

#include "render/reference/numbers.glsl"
#include "render/reference/scatter.glsl"
#include "render/reference/sources.glsl"
#include "render/reference/reservoir.glsl"
// clang-format on

// With which the includer draws its ways.
float density_towards(vec3 direction);

// The sky is kept apart, with what it would have been had nothing hidden it.
struct Incoming {
    vec3 direction;
    vec3 light;
    vec3 sky;
    vec3 open_sky;
};

Incoming scaled(Incoming incoming, float weight) {
    return Incoming(incoming.direction, weight * incoming.light, weight * incoming.sky, weight * incoming.open_sky);
}

const uint source_glows = 0;
const uint source_the_sky = 1;
const uint source_way = 2;

// Aims a ray at one of the first two. The light is over its density, and weighed against that of the ways.
Incoming light_from_source(uint source, vec3 origin) {
    Arrival arrival = nothing;
    const vec2 choice = draw(for_glow);
    if (source == source_glows && has_glows && params.shades_hits != 0)
        arrival = sample_glow(origin, choice, draw(for_light));
    // One of the sky's draws stands for them all.
    if (source == source_the_sky && has(sources, source_sky)) {
        arrival = sample_sky(whole(sky_draws * choice.x), draw(for_light));
        arrival.light *= sky_draws;
    }
    const float other = density_towards(arrival.direction);
    Incoming incoming = Incoming(arrival.direction, vec3(0.0), vec3(0.0), vec3(0.0));
    if (other <= 0.0 || arrival.light == vec3(0.0)) return incoming;
    const vec3 open = share_of(arrival.density, other) * arrival.light;
    const vec3 light = open * trace_transmittance(Ray(origin, arrival.direction), arrival.distance, every_kind, true);
    return source == source_glows ? Incoming(arrival.direction, light, vec3(0.0), vec3(0.0))
                                  : Incoming(arrival.direction, vec3(0.0), light, open);
}

// clang-format off: each of these stands on those before it
#include "render/indirect/landing.glsl"
#include "render/indirect/ways.glsl"
// clang-format on
