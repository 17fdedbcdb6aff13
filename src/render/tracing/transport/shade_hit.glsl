// Lights the surface that a gathering ray has reached.
#ifndef LAMBENT_TRACING_TRANSPORT_SHADE_HIT_GLSL
#define LAMBENT_TRACING_TRANSPORT_SHADE_HIT_GLSL

#include "render/base/sampler.glsl"
#include "render/tracing/trace.glsl"
#include "render/tracing/transport/reservoir.glsl"

struct HitLight {
    vec3 light;
    uint surfel;  // that it read, or no_surfel
};

// Of a surface that is lit, less its own emission. One ray goes to one of the suns and lamps, and where no surfel knows
// how much of the sky is hidden, another finds out.
HitLight shade_hit(RaySurface at, Bsdf m, SobolSampler numbers, uint surfel_taps) {
    at.s.emissive = vec3(0.0);
    const Shading shading = shade(at.hit, at.s, ShadeOptions(false, surfel_taps));
    const vec3 around = shading.light;
    const bool is_covered = shading.field.is_covered;
    const vec2 choices = sample_2d(numbers, for_light_choice);
    const vec2 u = sample_2d(numbers, for_light);
    Reservoir reservoir = empty_reservoir(choices.x);
    m.b.transmitted = vec3(0.0);
    for (uint i = 0; i < candidate_light_count(); ++i) {
        const IncidentLight incident = candidate_light(i, at.hit, choices.y);
        const LightSample drawn = sample_light(incident, u);
        const uint kinds = incident.casts_shadows && !has(at.hit.flags, instance_unshadowed) ? every_caster : 0;
        // A sample of an area light would seldom meet a sharp lobe, so it only finds the shadow.
        const vec3 light =
            is_area(incident) ? response_to(incident, m.s, m.b) : drawn.light * response_at(at.hit, m, drawn.direction);
        consider(reservoir, LightCandidate(drawn.direction, drawn.distance, light, kinds, true));
    }
    reservoir.candidate.light *= reservoir.total / max(brightness_of(reservoir.candidate.light), 1e-30);

    const bool is_shiny = brightness_of(shading.specular.light) > brightness_of(shading.diffuse.light);
    const vec3 scattered =
        is_shiny ? reflect(-at.hit.to_eye, facet_about(frame_about(shading.specular.normal),
                                                       vec2(lobe_alpha(shading.specular.roughness)), at.hit.to_eye, u))
                 : frame_about(at.hit.face_normal) * sample_cosine(u);
    vec3 light = is_covered ? around : vec3(0.0);
    // Photons have brought the light that glass bends, if the screen shows this point.
    const bool has_photons = has(sources, source_caustics_at_hits) && shows(caustics, traced_lights.shape, at.hit);
    if (has_photons) light += m.b.diffuse / pi * caustic_illuminance(at.hit);
    for (uint i = 0; i < (is_covered ? 1 : 2); ++i) {
        const LightCandidate candidate =
            i == 0 ? reservoir.candidate : LightCandidate(scattered, endless, around, every_kind, true);
        if (candidate.light != vec3(0.0))
            light += candidate.light * trace_transmittance(leave(at, candidate.direction), candidate.distance,
                                                           candidate.kinds, has_photons && i == 0 ? layer_caustic : 0u);
    }
    return HitLight(light, shading.field.surfel);
}

#endif
