// Next-event estimation. Each light gives a candidate, and one shadow ray is spent on one of them, picked by how much
// it would add.
//
// The sky and emissive triangles get through glass by paths alone, which is exact. No path would find a sun or a lamp
// like that, so their rays go straight through it. A path that then follows into that glass must not count them again.
#ifndef LAMBENT_PATH_TRACING_DIRECT_GLSL
#define LAMBENT_PATH_TRACING_DIRECT_GLSL

#include "render/base/sampler.glsl"
#include "render/tracing/trace.glsl"
#include "render/tracing/transport/light_tables.glsl"
#include "render/tracing/transport/reservoir.glsl"

void consider(inout Reservoir reservoir, Hit hit, Bsdf m, LightSample sampled, bool crosses_glass) {
    const vec3 l = sampled.direction;
    const float share = mis_weight(sampled.pdf, scatter_pdf(m, l));
    consider(reservoir, LightCandidate(l, sampled.distance, share * sampled.light * response_at(hit, m, l), every_kind,
                                       crosses_glass));
}

// Paths never hit suns and lamps, so the direction in which this one goes on is tried here.
void consider(inout Reservoir reservoir, Hit hit, Bsdf m, IncidentLight incident, BsdfSample onwards, vec2 u) {
    if (incident.illuminance == vec3(0.0)) return;
    const uint kinds = incident.casts_shadows && !has(hit.flags, instance_unshadowed) ? every_caster : 0;
    if (onwards.pdf > 0.0 && meets(incident, onwards.direction)) {
        const LightSample met = light_sample_along(incident, onwards.direction);
        const vec3 light = mis_weight(onwards.pdf, met.pdf) * onwards.weight * met.pdf * met.light;
        consider(reservoir, LightCandidate(met.direction, met.distance, light, kinds, true));
    }
    const LightSample drawn = sample_light(incident, u);
    const float share = mis_weight(drawn.pdf, scatter_pdf(m, drawn.direction));
    consider(reservoir, LightCandidate(drawn.direction, drawn.distance,
                                       share * drawn.light * response_at(hit, m, drawn.direction), kinds, true));
}

// `is_answered` says that the rays of an earlier surface have gone through this one, if it is glass. `sight` is as Path
// has it.
vec3 direct_light(RaySurface at, Bsdf m, BsdfSample onwards, bool is_answered, vec3 sight, SobolSampler numbers) {
    const Hit hit = at.hit;
    const vec2 choices = sample_2d(numbers, for_light_choice);
    const vec2 u = sample_2d(numbers, for_light);
    Reservoir reservoir = empty_reservoir(choices.x);
    if (has_emissive_meshes) {
        const LightSample emissive = sample_emissive(hit.position, sample_2d(numbers, for_emissive), u, false);
        enter_hooks(hit);  // the light has a material of its own
        consider(reservoir, hit, m, emissive, false);
    }
    if (has(sources, source_sky)) {
        for (uint i = 0; i < sky_samples; ++i) {
            const LightSample sky = sample_sky(i, u);
            Bsdf own = m;
            if (may_have(layer_transmission)) own.b.transmitted *= 1.0 - background_share(sight, sky.direction);
            if (is_answered && sky.pdf > sun_like) own.b.transmitted = vec3(0.0);
            consider(reservoir, hit, own, sky, sky.pdf > sun_like);
        }
    }
    if (has(sources, source_suns | source_lamps)) {
        // To them a volume is a thin wall.
        m.b.transmitted = is_answered ? vec3(0.0) : m.b.transmitted + m.refracted;
        if (is_answered && onwards.is_glass) onwards.pdf = 0.0;
        for (uint i = 0; i < candidate_light_count(); ++i)
            consider(reservoir, hit, m, candidate_light(i, hit, choices.y), onwards, u);
    }

    if (reservoir.total == 0.0) return vec3(0.0);
    const LightCandidate candidate = reservoir.candidate;
    return reservoir.total / brightness_of(candidate.light) * candidate.light *
           trace_transmittance(leave(at, candidate.direction), candidate.distance, candidate.kinds,
                               candidate.crosses_glass);
}

#endif
