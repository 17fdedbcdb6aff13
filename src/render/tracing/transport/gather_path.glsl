// The light that comes to a point from one direction. A path goes on through whatever is transparent. The surface that
// stops it is shaded as a pixel would be, with surfels for all further bounces.
#ifndef LAMBENT_TRACING_TRANSPORT_GATHER_PATH_GLSL
#define LAMBENT_TRACING_TRANSPORT_GATHER_PATH_GLSL

#include "render/tracing/transport/light_tables.glsl"
#include "render/tracing/transport/shade_hit.glsl"
#include "render/tracing/transport/walk.glsl"

// Where a path starts. The last two are the eye's own rays, at the glass that they first meet.
const uint from_a_surface = 0;
const uint through_glass = 1;
const uint off_glass = 2;

const float diffuse_spread = 0.2;
// Exposed radiance: more than this in one diffuse ray is a highlight that would take thousands to converge.
const float brightest_bounce = 24.0;

struct GatherPath {
    Walk walk;
    float pdf;     // if lights are sampled too; glass then does not bend it, as it does not bend their rays
    float spread;  // radians across its cone
    uint start;
    float hue;   // as dispersed() takes it
    float blur;  // the sum of the squared alphas of the glass that it has crossed
};

GatherPath path_along(Ray ray, float pdf, float spread) {
    return GatherPath(begin_walk(ray, endless), pdf, spread, from_a_surface, 0.0, 0.0);
}

// The sky is kept apart, with what it would have been had nothing hidden it.
struct Incoming {
    vec3 direction;
    vec3 light;
    vec3 sky;
    vec3 open_sky;
};

struct Gathered {
    Incoming incoming;
    bool escapes;  // to the sky
    vec3 last_direction;
    vec3 throughput;  // as it does
    // The last surface that was lit, if there was one.
    bool has_hit;
    vec3 hit_position;
    vec3 hit_normal;
    uint hit_surfel;
    // The eye's own glass. The roughness is negative if the path did not meet it.
    vec3 glass_normal;
    float glass_roughness;
};

// Reflects or refracts at a facet of that roughness.
BsdfSample sample_glass(GatherPath path, RaySurface at, vec3 normal, float roughness, bool crosses, vec2 u) {
    const vec3 direction = path.walk.ray.direction;
    const vec3 facet = facet_about(frame_about(normal), vec2(max(square(roughness), 1e-4)), at.hit.to_eye, u);
    BsdfSample onwards = BsdfSample(reflect(direction, facet), vec3(1.0), 0.0, crosses, true);
    if (crosses) {
        onwards.direction =
            path.pdf > 0.0 ? direction
            : has_layer(material_of(at.hit), layer_volume)
                ? refract(direction, facet, 1.0 / max(dispersed(at.s.ior, at.s.dispersion, path.hue), 1.0))
                : reflect(onwards.direction, normal);
    }
    return onwards;
}

// Adds what the surface emits and reflects.
void add_hit(inout Gathered result, GatherPath path, RayHit found, RaySurface at, Bsdf m, SobolSampler numbers) {
    vec3 light = lighting.exposure * at.s.albedo;
    if (!at.s.unlit) {
        const bool is_sampled = has_emissive_meshes && path.pdf > 0.0 && at.s.emissive != vec3(0.0);
        const HitLight lit = shade_hit(at, m, numbers, path.pdf > 0.0 ? 1 : 4);
        light = emitted_by(at) * mis_weight(path.pdf, is_sampled ? emissive_pdf(found, at, path.walk.travelled) : 0.0) +
                lit.light * (path.pdf > 0.0 ? min(brightest_bounce / max(max_of(lit.light), 1e-9), 1.0) : 1.0);
        result.has_hit = true;
        result.hit_position = at.hit.position;
        result.hit_normal = at.hit.face_normal;
        result.hit_surfel = lit.surfel;
    }
    result.incoming.light += path.walk.throughput * light;
}

// Returns whether the path goes on.
bool meet(inout GatherPath path, WalkStep next, RaySurface at, SobolSampler numbers, bool shades,
          inout Gathered result) {
    const uint material = material_of(at.hit);
    const bool is_volume = has_layer(material, layer_volume);
    const bool is_glass = has_layer(material, layer_transmission) && !at.s.unlit;
    // The rasteriser shades the eye's own glass, and will weigh what is found here.
    const bool is_own = is_glass && path.start != from_a_surface;
    const bool reflects = is_own && path.start == off_glass;
    const vec2 survival = sample_2d(numbers, for_survival);
    const bool passes = survival.x >= at.s.alpha && (!is_own || next.is_decal);
    take_step(path.walk, next, at, passes);
    if (!path.walk.skips_decal) path.start = from_a_surface;
    if (passes) return true;

    BsdfSample onwards;
    if (is_glass && is_inside_volume(at) && !reflects && survival.y < glass_share(at.s)) {
        onwards = path.pdf > 0.0 ? BsdfSample(path.walk.ray.direction, sqrt(at.s.albedo), 0.0, true, true)
                                 : sample_exit(at, dispersed(at.s.ior, at.s.dispersion, path.hue), numbers);
    } else {
        at.s.thickness = 0.0;
        if (!is_glass) {
            // A wide cone would seldom find a small highlight, and then as a firefly (Kaplanyan and Dachsbacher 2013).
            const float least = min(sqrt(4.0 * path.spread), 0.35);
            at.s.roughness = max(at.s.roughness, least);
            at.s.clearcoatRoughness = max(at.s.clearcoatRoughness, least);
        }
        const Bsdf m = make_bsdf(material, at.s, at.hit.to_eye);
        if (!is_own && shades) add_hit(result, path, next.found, at, m, numbers);
        if (!is_glass) return false;

        const bool is_coat =
            reflects && has_layer(material, layer_clearcoat) && m.b.coat > 0.0 && m.b.coat_roughness < m.b.roughness;
        const float roughness = is_coat                 ? m.b.coat_roughness
                                : reflects || is_volume ? m.b.roughness
                                                        : m.b.transmitted_roughness;
        onwards = sample_glass(path, at, is_coat ? m.b.coat_normal : m.b.normal, roughness, !reflects,
                               sample_2d(numbers, for_direction));
        // A volume's colour is shared between entering and leaving, but the rasteriser applies all of it.
        onwards.weight = !is_own                  ? m.b.transmitted + m.refracted
                         : is_volume && !reflects ? inversesqrt(max(at.s.albedo, 1e-6))
                                                  : vec3(1.0);
        path.blur += square(square(roughness));
        if (is_own) {
            result.glass_normal = at.hit.smooth_normal;
            result.glass_roughness = roughness;
        }
    }
    keep_to_side(onwards, at.hit.face_normal);
    turn(path.walk, at, onwards);
    return path.walk.throughput != vec3(0.0);
}

// Past rough glass it is read blurred, which spares the rays from having to find its bright spots.
vec3 sky_along(GatherPath path) {
    const vec3 direction = path.walk.ray.direction;
    if (path.blur < 1e-4 || path.pdf > 0.0) return light_from_afar(direction, path.pdf, path.pdf);
    return environment(hit_at(vec2(0.0), 1.0), direction, 0.4 * sqrt(sqrt(path.blur)), 1.0);
}

// Unless it shades, hits only hide the sky.
Gathered gather_along(GatherPath path, SobolSampler numbers, bool shades, uint crossings) {
    Gathered result = Gathered(Incoming(path.walk.ray.direction, vec3(0.0), vec3(0.0), vec3(0.0)), false, vec3(0.0),
                               vec3(0.0), false, vec3(0.0), vec3(0.0), no_surfel, vec3(0.0), -1.0);
    const float width = 0.5 * pixel_size_at(length(path.walk.ray.origin));
    for (uint crossing = 0; crossing <= crossings; ++crossing) {
        next_vertex(numbers);
        const WalkStep next = trace_step(path.walk);
        result.escapes = !is_hit(next.found);
        if (result.escapes || (!shades && !may_have(layer_blend | layer_transmission))) break;
        const RaySurface at =
            surface_at(path.walk.ray, next.found, width + path.spread * (path.walk.travelled + next.found.distance));
        if (!meet(path, next, at, numbers, shades, result)) break;
        // Light that is caught in the wall of a glass does get out in the end, and black would be further from it.
        result.escapes = crossing == crossings && path.walk.ray.direction != result.incoming.direction;
    }
    result.incoming.open_sky = sky_along(path);
    result.last_direction = path.walk.ray.direction;
    if (result.escapes) result.throughput = path.walk.throughput;
    result.incoming.sky = result.throughput * result.incoming.open_sky;
    if (any(isnan(result.incoming.light + result.incoming.sky)))
        result.incoming.light = result.incoming.sky = result.throughput = vec3(0.0);
    return result;
}

#endif
