// What a pass includes to gather the light that comes to a point from around. It takes three samples and weighs them by
// MIS: one of the emissive triangles, one of the sky, and a path in a direction of its own. It must define HAS_LIGHTS.
#ifndef LAMBENT_TRACING_TRANSPORT_GATHERING_GLSL
#define LAMBENT_TRACING_TRANSPORT_GATHERING_GLSL

#include "render/tracing/transport/gather_path.glsl"

const uint technique_emissive = 0;
const uint technique_sky = 1;
const uint technique_path = 2;

Incoming scaled(Incoming incoming, float weight) {
    return Incoming(incoming.direction, weight * incoming.light, weight * incoming.sky, weight * incoming.open_sky);
}

// By one of the first two techniques.
LightSample sample_surroundings(uint technique, vec3 origin, SobolSampler numbers, bool shades) {
    LightSample sampled = no_sample;
    const vec2 choice = sample_2d(numbers, for_emissive);
    if (technique == technique_emissive && has_emissive_meshes && shades)
        sampled = sample_emissive(origin, choice, sample_2d(numbers, for_light), false);
    // One of the sky's samples stands for them all.
    if (technique == technique_sky && has(sources, source_sky)) {
        sampled = sample_sky(whole(sky_samples * choice.x), sample_2d(numbers, for_light));
        sampled.light *= sky_samples;
    }
    return sampled;
}

// Traces that sample. `path_pdf` is that of the caller's own paths in its direction.
Incoming gather_sample(uint technique, vec3 origin, LightSample sampled, float path_pdf) {
    if (path_pdf <= 0.0 || sampled.light == vec3(0.0))
        return Incoming(sampled.direction, vec3(0.0), vec3(0.0), vec3(0.0));
    const vec3 open = mis_weight(sampled.pdf, path_pdf) * sampled.light;
    const vec3 light = open * trace_transmittance(Ray(origin, sampled.direction), sampled.distance, every_kind, true);
    return technique == technique_emissive ? Incoming(sampled.direction, light, vec3(0.0), vec3(0.0))
                                           : Incoming(sampled.direction, vec3(0.0), light, open);
}

#endif
