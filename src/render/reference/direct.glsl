// The light that comes straight to a point of a path. Each source makes an offer, and one ray is spent on one of them,
// picked by how much it would add (Talbot et al. 2005).
//
// The sky and glowing triangles get through glass by paths alone, which is exact. No path would find a sun or a lamp
// that way, so their rays go straight through it. A path that then follows into that glass must not count them again.

#include "render/reference/reservoir.glsl"

void consider(inout Reservoir reservoir, Hit hit, Scatterer m, Arrival arrival, bool crosses_glass) {
    const vec3 l = arrival.direction;
    const float share = share_of(arrival.density, density_of(m, l));
    consider(reservoir,
             Offer(l, arrival.distance, share * arrival.light * response_at(hit, m, l), every_kind, crosses_glass));
}

// Paths never hit suns and lamps, so the way that this one goes on is tried here.
void consider(inout Reservoir reservoir, Hit hit, Scatterer m, Disc disc, Scattered onwards, vec2 u) {
    if (disc.illuminance == vec3(0.0)) return;
    const uint kinds = disc.casts_shadows && !has(hit.flags, instance_unshadowed) ? every_caster : 0;
    if (onwards.density > 0.0 && meets(disc, onwards.direction)) {
        const Arrival met = arrival_from(disc, onwards.direction);
        const vec3 light = share_of(onwards.density, met.density) * onwards.weight * met.density * met.light;
        consider(reservoir, Offer(met.direction, met.distance, light, kinds, true));
    }
    const Arrival drawn = sample_source(disc, u);
    const float share = share_of(drawn.density, density_of(m, drawn.direction));
    consider(reservoir, Offer(drawn.direction, drawn.distance,
                              share * drawn.light * response_at(hit, m, drawn.direction), kinds, true));
}

// `is_answered` says that the rays of an earlier surface have gone through this one, if it is glass.
vec3 direct_light(RaySurface at, Scatterer m, Scattered onwards, bool is_answered) {
    const Hit hit = at.hit;
    const vec2 choices = draw(for_source);
    const vec2 u = draw(for_light);
    Reservoir reservoir = Reservoir(Offer(vec3(0.0), 0.0, vec3(0.0), 0, false), 0.0, choices.x);
    if (has_glows) {
        const Arrival glow = sample_glow(hit.position, draw(for_glow), u);
        enter_material(hit);
        consider(reservoir, hit, m, glow, false);
    }
    if (has(sources, source_sky)) {
        for (uint i = 0; i < sky_draws; ++i) {
            const Arrival sky = sample_sky(i, u);
            Scatterer own = m;
            if (is_answered && sky.density > sun_like) own.b.transmitted = vec3(0.0);
            consider(reservoir, hit, own, sky, sky.density > sun_like);
        }
    }
    if (has(sources, source_suns | source_lamps)) {
        // To them a volume is a thin wall.
        m.b.transmitted = is_answered ? vec3(0.0) : m.b.transmitted + m.refracted;
        if (is_answered && onwards.is_glass) onwards.density = 0.0;
        for (uint i = 0; i < disc_count(); ++i)
            consider(reservoir, hit, m, disc_at(i, hit.position, choices.y), onwards, u);
    }

    if (reservoir.total == 0.0) return vec3(0.0);
    const Offer offer = reservoir.offer;
    return reservoir.total / worth_of(offer.light) * offer.light *
           trace_transmittance(leave(at, offer.direction), offer.distance, offer.kinds, offer.crosses_glass);
}
