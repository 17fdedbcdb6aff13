// Follows a ray through whatever is transparent, to the surface that stops it or to the sky.

// Where a way starts. The last two are the eye's own rays, at the glass that they first meet.
const uint from_a_surface = 0;
const uint through_glass = 1;
const uint off_glass = 2;

const float diffuse_spread = 0.2;
// Exposed radiance: more than this in one diffuse ray is a highlight that would take thousands to settle.
const float brightest_bounce = 24.0;

struct Way {
    Ray ray;
    float density;  // if rays are also aimed at sources; glass then does not bend it, as it does not those
    float spread;   // radians across its cone
    uint start;
    float hue;  // as dispersed() takes it

    vec3 weight;
    vec3 absorption;  // of the volume that it is in
    float travelled;
    float blur;  // the sum of the squared alphas of the glass that it has crossed
};

Way way_along(Ray ray, float density, float spread) {
    return Way(ray, density, spread, from_a_surface, 0.0, vec3(1.0), vec3(0.0), 0.0, 0.0);
}

// Of the last way: the eye's own glass, the last surface that was lit, and whether it reached the sky.
Reflector own_glass;
Hit landing;
bool has_landed;
bool escapes;

// Sends it on from a facet of that roughness. It is turned back if it would end up on the wrong side of the face.
void turn(inout Way way, RaySurface at, vec3 normal, float roughness, bool crosses) {
    const vec3 facet =
        facet_about(frame_about(normal), vec2(max(square(roughness), 1e-4)), at.hit.to_eye, draw(for_direction));
    Scattered onwards = Scattered(reflect(way.ray.direction, facet), vec3(1.0), 0.0, crosses, true);
    if (crosses) {
        onwards.direction =
            way.density > 0.0 ? way.ray.direction
            : has_layer(layer_volume)
                ? refract(way.ray.direction, facet, 1.0 / max(dispersed(at.s.ior, at.s.dispersion, way.hue), 1.0))
                : reflect(onwards.direction, normal);
    }
    keep_to_side(onwards, at.hit.face_normal);
    way.ray = leave(at, onwards.direction);
    way.blur += square(square(roughness));
    if (crosses && has_layer(layer_volume)) way.absorption = at.s.absorption;
}

// From inside, where it may be reflected, and past the critical angle always is.
void leave_glass(inout Way way, RaySurface at) {
    Scattered onwards = sample_way_out(at.s, at.hit.to_eye, 1.0 / dispersed(at.s.ior, at.s.dispersion, way.hue),
                                       draw(for_direction), draw(for_boundary).y);
    if (way.density > 0.0) onwards = Scattered(way.ray.direction, sqrt(at.s.albedo), 0.0, true, true);
    keep_to_side(onwards, at.hit.face_normal);
    way.weight *= onwards.weight;
    way.ray = leave(at, onwards.direction);
    way.absorption = onwards.crosses ? vec3(0.0) : at.s.absorption;
}

// The material may be another afterwards.
vec3 light_at(Way way, RayHit found, RaySurface at, Scatterer m) {
    if (at.s.unlit) return lighting.exposure * at.s.albedo;
    const bool is_aimed_at = has_glows && way.density > 0.0 && at.s.emissive != vec3(0.0);
    const vec3 glow =
        emitted_by(at) * share_of(way.density, is_aimed_at ? glow_density(found, at, way.travelled) : 0.0);
    const vec3 light = light_reflected_by(at, m);
    landing = at.hit;
    has_landed = true;
    return glow + light * (way.density > 0.0 ? min(brightest_bounce / max(max_of(light), 1e-9), 1.0) : 1.0);
}

// Adds the surface's light, and returns whether the way goes on.
bool meet(inout Way way, RayHit found, RaySurface at, inout vec3 light) {
    const bool is_volume = has_layer(layer_volume);
    const bool is_glass = has_layer(layer_transmission) && !at.s.unlit;
    if (may_have(layer_volume))
        way.weight *= exp(-found.distance * (is_volume && !at.is_front ? at.s.absorption : way.absorption));
    // The rasteriser shades the eye's own glass, and will weigh what is found here.
    const bool is_own = is_glass && way.start != from_a_surface;
    const bool reflects = is_own && way.start == off_glass;
    way.start = from_a_surface;

    const vec2 fate = draw(for_fate);
    if (!is_own && fate.x >= at.s.alpha) {
        way.ray = leave(at, way.ray.direction);
        return true;
    }
    if (is_glass && is_volume && !at.is_front && !reflects && fate.y < at.s.transmission * (1.0 - at.s.metallic)) {
        leave_glass(way, at);
        return true;
    }

    at.s.thickness = 0.0;
    if (!is_glass) {
        // A wide cone would seldom find a small highlight, and then as a spark (Kaplanyan and Dachsbacher 2013).
        const float least = min(sqrt(4.0 * way.spread), 0.35);
        at.s.roughness = max(at.s.roughness, least);
        at.s.clearcoatRoughness = max(at.s.clearcoatRoughness, least);
    }
    const Scatterer m = make_scatterer(at.s, at.hit.to_eye);
    const Way before = way;
    if (is_glass) {
        const bool is_coat =
            reflects && has_layer(layer_clearcoat) && m.b.coat > 0.0 && m.b.coat_roughness < m.b.roughness;
        const float roughness = is_coat                 ? m.b.coat_roughness
                                : reflects || is_volume ? m.b.roughness
                                                        : m.b.transmitted_roughness;
        turn(way, at, is_coat ? m.b.coat_normal : m.b.normal, roughness, !reflects);
        // A volume's colour is shared between the way in and the way out, but the rasteriser applies all of it.
        way.weight *= !is_own                  ? m.b.transmitted + m.refracted
                      : is_volume && !reflects ? inversesqrt(max(at.s.albedo, 1e-6))
                                               : vec3(1.0);
        if (is_own) own_glass = Reflector(vec3(0.0), vec3(0.0), at.hit.smooth_normal, roughness);
    }
    if (!is_own && params.shades_hits != 0) light += before.weight * light_at(before, found, at, m);
    return is_glass && way.weight != vec3(0.0);
}

// Past rough glass it is read blurred, which spares the rays from having to find its bright spots.
vec3 sky_along(Way way) {
    if (way.blur < 1e-4 || way.density > 0.0) return light_from_afar(way.ray.direction, way.density, way.density);
    return environment(hit_at(vec2(0.0), 1.0), way.ray.direction, 0.4 * sqrt(sqrt(way.blur)), 1.0);
}

Incoming light_along(Way way) {
    Incoming incoming = Incoming(way.ray.direction, vec3(0.0), vec3(0.0), vec3(0.0));
    const float width = 0.5 * pixel_size_at(length(way.ray.origin));
    has_landed = false;
    field_taps = way.density > 0.0 ? 1 : 4;
    bool passes_decal = false;
    for (uint crossing = 0; crossing <= params.crossings; ++crossing) {
        next_numbers();
        bool is_decal;
        const RayHit found = trace_closest(way.ray, endless, passes_decal ? kind_solid : every_kind, is_decal);
        escapes = !is_hit(found);
        if (escapes || (params.shades_hits == 0 && !may_have(layer_blend | layer_transmission))) break;
        const RaySurface at = surface_at(way.ray, found, width + way.spread * (way.travelled + found.distance));
        passes_decal = is_decal && draw(for_fate).x >= at.s.alpha;
        if (passes_decal) continue;
        way.travelled += found.distance;
        if (!meet(way, found, at, incoming.light)) break;
    }
    incoming.open_sky = sky_along(way);
    if (escapes) incoming.sky = way.weight * incoming.open_sky;
    if (any(isnan(incoming.light + incoming.sky))) incoming.light = incoming.sky = vec3(0.0);
    return incoming;
}
