// Resampled importance sampling (Talbot et al. 2005): keeps one of several light samples, each as often as it is
// bright.
#ifndef LAMBENT_TRACING_TRANSPORT_RESERVOIR_GLSL
#define LAMBENT_TRACING_TRANSPORT_RESERVOIR_GLSL

#include "render/tracing/transport/bsdf.glsl"

const uint lamp_candidates = 16;  // of more lamps than this, each point looks at a random few

struct LightCandidate {
    vec3 direction;
    float distance;
    vec3 light;  // to the eye
    uint kinds;  // of what may be in its way
    bool crosses_glass;
};

struct Reservoir {
    LightCandidate candidate;
    float total;
    float choice;  // 0 to 1
};

Reservoir empty_reservoir(float choice) {
    return Reservoir(LightCandidate(vec3(0.0), 0.0, vec3(0.0), 0, false), 0.0, choice);
}

float brightness_of(vec3 light) {
    return light.r + light.g + light.b;
}

void consider(inout Reservoir reservoir, LightCandidate candidate) {
    const float brightness = brightness_of(candidate.light);
    if (!(brightness > 0.0)) return;
    reservoir.total += brightness;
    const float probability = brightness / reservoir.total;
    if (reservoir.choice < probability) {
        reservoir.candidate = candidate;
        reservoir.choice /= probability;
    } else {
        reservoir.choice = (reservoir.choice - probability) / (1.0 - probability);
    }
    reservoir.choice = min(reservoir.choice, 0.9999999);
}

// Which of the suns, and of a few of the lamps, that is. A lamp stands in for those that were passed over.
IncidentLight candidate_light(uint index, vec3 position, float choice) {
    if (index < lighting.sun_count) return evaluate_sun(index);
    const float stride = float(lighting.lamp_count) / min(lighting.lamp_count, lamp_candidates);
    IncidentLight light = evaluate_lamp(
        lamps[min(uint((index - lighting.sun_count + min(choice, 0.99999)) * stride), lighting.lamp_count - 1)],
        position);
    light.illuminance *= stride;
    return light;
}

uint candidate_light_count() {
    return lighting.sun_count + min(lighting.lamp_count, lamp_candidates);
}

// A bent normal may claim light from the wrong side of its face.
vec3 response_at(Hit hit, Bsdf m, vec3 l) {
    return dot(l, m.b.normal) * dot(l, hit.face_normal) > 0.0 ? evaluate_bsdf(m, l) : vec3(0.0);
}

#endif
