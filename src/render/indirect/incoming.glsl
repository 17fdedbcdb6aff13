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

// Exposed radiance: more than this in one diffuse ray is a highlight that would take thousands to settle.
const float brightest_bounce = 24.0;

// Of a surface that is lit, less its own glow. One ray goes to one of the suns and lamps, and where no surfel knows
// how much of the sky is hidden, another finds out.
vec3 light_reflected_by(RaySurface at, Scatterer m) {
    at.s.emissive = vec3(0.0);
    is_covered = false;
    const vec3 around = shade(at.hit, at.s);
    const vec2 choices = draw(for_source);
    const vec2 u = draw(for_light);
    Reservoir reservoir = Reservoir(Offer(vec3(0.0), 0.0, vec3(0.0), 0, false), 0.0, choices.x);
    m.b.transmitted = vec3(0.0);
    for (uint i = 0; i < disc_count(); ++i) {
        const Disc disc = disc_at(i, at.hit.position, choices.y);
        const Arrival drawn = sample_source(disc, u);
        const uint kinds = disc.casts_shadows && !has(at.hit.flags, instance_unshadowed) ? every_caster : 0;
        consider(reservoir, Offer(drawn.direction, drawn.distance,
                                  drawn.light * response_at(at.hit, m, drawn.direction), kinds, true));
    }
    reservoir.offer.light *= reservoir.total / max(worth_of(reservoir.offer.light), 1e-30);

    const bool is_shiny = worth_of(reflector.light) > worth_of(diffuser.light);
    const vec3 scattered =
        is_shiny ? reflect(-at.hit.to_eye, facet_about(frame_about(reflector.normal),
                                                       vec2(lobe_alpha(reflector.roughness)), at.hit.to_eye, u))
                 : frame_about(at.hit.face_normal) * sample_cosine(u);
    vec3 light = is_covered ? around : vec3(0.0);
    // Photons have brought the light that glass bends, if the screen shows this point.
    const bool has_photons = has(sources, source_caustics_at_hits) && shows(caustics, traced_lights.shape, at.hit);
    if (has_photons) light += m.b.diffuse / pi * caustic_illuminance(at.hit);
    for (uint i = 0; i < (is_covered ? 1 : 2); ++i) {
        const Offer offer = i == 0 ? reservoir.offer : Offer(scattered, endless, around, every_kind, true);
        if (offer.light != vec3(0.0))
            light += offer.light * trace_transmittance(leave(at, offer.direction), offer.distance, offer.kinds,
                                                       has_photons && i == 0 ? layer_caustic : 0u);
    }
    return light;
}

// Where a way starts. The last two are the eye's own rays, at the glass that they first meet.
const uint from_a_surface = 0;
const uint through_glass = 1;
const uint off_glass = 2;

const float diffuse_spread = 0.2;

struct Way {
    Ray ray;
    float density;  // if rays are also aimed at sources; glass then does not bend it, as it does not those
    float spread;   // radians across its cone
    uint start;
    float hue;  // -1, 0 or 1 for red, green or blue, where glass disperses
};

// The first surface of the last way, and the last that was lit.
Reflector first_surface;
Hit landing;
bool has_landed;
bool escapes;

// Returns whether anything goes on from the surface.
bool cross_glass(inout Way way, RaySurface at, Scatterer m, inout vec3 weight, inout float blur) {
    const bool is_volume = has_layer(layer_volume);
    const vec3 straight = way.ray.direction;
    const float roughness = is_volume ? m.b.roughness : m.b.transmitted_roughness;
    const vec3 facet =
        facet_about(frame_about(m.b.normal), vec2(max(square(roughness), 1e-4)), at.hit.to_eye, draw(for_direction));
    const float ior = at.s.ior + way.hue * (at.s.ior - 1.0) * 0.025 * at.s.dispersion;
    vec3 onwards = is_volume         ? refract(straight, facet, 1.0 / max(ior, 1.0))
                   : roughness > 0.0 ? reflect(reflect(straight, facet), m.b.normal)
                                     : straight;
    if (way.density > 0.0) onwards = straight;
    weight *= m.b.transmitted + m.refracted;
    blur += square(square(roughness));
    way.ray = leave(at, dot(onwards, at.hit.face_normal) > 0.0 ? reflect(onwards, at.hit.face_normal) : onwards);
    return weight != vec3(0.0);
}

// From inside, where it may be reflected, and past the critical angle always is.
bool leave_glass(inout Way way, RaySurface at, inout vec3 weight) {
    const float ior = at.s.ior + way.hue * (at.s.ior - 1.0) * 0.025 * at.s.dispersion;
    Scattered onwards = sample_way_out(at.s, at.hit.to_eye, 1.0 / ior, draw(for_direction), draw(for_boundary).y);
    if (way.density > 0.0) onwards = Scattered(way.ray.direction, sqrt(at.s.albedo), 0.0, true, true);
    keep_to_side(onwards, at.hit.face_normal);
    weight *= onwards.weight;
    way.ray = leave(at, onwards.direction);
    return onwards.crosses;
}

// The sky in that direction. Rough glass is sampled for only part of its blur, and the rest is looked up.
vec3 sky_along(Way way, float blur) {
    if (blur < 1e-4 || way.density > 0.0) return light_from_afar(way.ray.direction, way.density, way.density);
    return environment(hit_at(vec2(0.0), 1.0), way.ray.direction, 0.4 * sqrt(sqrt(blur)), 1.0);
}

Incoming light_along(Way way) {
    Incoming incoming = Incoming(way.ray.direction, vec3(0.0), vec3(0.0), vec3(0.0));
    vec3 weight = vec3(1.0);
    vec3 absorption = vec3(0.0);
    const float width = 0.5 * pixel_size_at(length(way.ray.origin));
    float travelled = 0.0;
    float blur = 0.0;
    has_landed = false;
    field_taps = way.density > 0.0 ? 1 : 4;
    for (uint crossing = 0; crossing <= params.crossings; ++crossing) {
        next_numbers();
        const RayHit found = trace_closest(way.ray, endless, every_kind);
        escapes = !is_hit(found);
        if (escapes || (params.shades_hits == 0 && !has(ray_features, kind_clear | kind_perforated))) break;
        travelled += found.distance;
        RaySurface at = surface_at(way.ray, found, width + way.spread * travelled);
        const bool is_volume = has_layer(layer_volume);
        const bool is_glass = has_layer(layer_transmission) && !at.s.unlit;
        if (may_have(layer_volume))
            weight *= exp(-found.distance * (is_volume && !at.is_front ? at.s.absorption : absorption));

        // The rasteriser has shaded the eye's own glass, and will weigh what is found here.
        const bool is_own = crossing == 0 && way.start != from_a_surface && is_glass;
        const vec2 fate = draw(for_fate);
        if (!is_own && fate.x >= at.s.alpha) {
            way.ray = leave(at, way.ray.direction);
        } else if (is_glass && is_volume && !at.is_front && way.start != off_glass &&
                   fate.y < at.s.transmission * (1.0 - at.s.metallic)) {
            absorption = leave_glass(way, at, weight) ? vec3(0.0) : at.s.absorption;
        } else {
            at.s.thickness = 0.0;
            const Scatterer m = make_scatterer(at.s, at.hit.to_eye);
            const Way before = way;
            vec3 passing = is_own ? 1.0 / max(m.b.transmitted + m.refracted, 1e-12) *
                                        (is_volume ? inversesqrt(max(at.s.albedo, 1e-6)) : vec3(1.0))
                                  : weight;
            bool goes_on = is_glass && cross_glass(way, at, m, passing, blur);
            if (is_own) {
                const bool is_coated =
                    has_layer(layer_clearcoat) && m.b.coat > 0.0 && m.b.coat_roughness < m.b.roughness;
                first_surface = Reflector(vec3(0.0), vec3(0.0), at.hit.smooth_normal,
                                          is_coated && way.start == off_glass ? m.b.coat_roughness : m.b.roughness);
                if (way.start == off_glass) {
                    const vec3 facet = facet_about(frame_about(is_coated ? m.b.coat_normal : m.b.normal),
                                                   vec2(max(square(first_surface.roughness), 1e-4)), at.hit.to_eye,
                                                   draw(for_direction));
                    const vec3 onwards = reflect(before.ray.direction, facet);
                    way.ray = leave(
                        at, dot(onwards, at.hit.face_normal) < 0.0 ? reflect(onwards, at.hit.face_normal) : onwards);
                    blur = square(square(first_surface.roughness));
                    passing = vec3(1.0);
                    goes_on = true;
                }
            } else if (params.shades_hits != 0 && at.s.unlit) {
                incoming.light += weight * lighting.exposure * at.s.albedo;
            } else if (params.shades_hits != 0) {
                const bool is_aimed_at = has_glows && way.density > 0.0 && at.s.emissive != vec3(0.0);
                incoming.light += weight * emitted_by(at) *
                                  share_of(way.density, is_aimed_at ? glow_density(found, at, travelled) : 0.0);
                const vec3 light = light_reflected_by(at, m);
                incoming.light +=
                    weight * light * (way.density > 0.0 ? min(brightest_bounce / max(max_of(light), 1e-9), 1.0) : 1.0);
                landing = at.hit;
                has_landed = true;
            }
            if (!goes_on) break;
            if (is_volume && way.start != off_glass) absorption = at.s.absorption;
            weight = passing;
        }
        way.start = from_a_surface;
    }
    incoming.open_sky = sky_along(way, blur);
    if (escapes) incoming.sky = weight * incoming.open_sky;
    if (any(isnan(incoming.light + incoming.sky))) incoming.light = incoming.sky = vec3(0.0);
    return incoming;
}
