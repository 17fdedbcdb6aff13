// Resampled importance sampling (Talbot et al. 2005): keeps one of several light samples, each as often as it is
// bright.
#ifndef LAMBENT_TRACING_TRANSPORT_RESERVOIR_GLSL
#define LAMBENT_TRACING_TRANSPORT_RESERVOIR_GLSL

#include "render/tracing/transport/bsdf.glsl"
#include "render/tracing/transport/light_tree.glsl"

layout(constant_id = 113) const bool has_lamp_tree = false;
const uint picked_lamps = 2;  // from that, at each point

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

// Which of the suns and the lamps that is. One that the tree has picked stands in for those that were passed over.
IncidentLight candidate_light(uint index, Hit hit, float choice) {
    if (index < lighting.sun_count) return evaluate_sun(index);
    index -= lighting.sun_count;
    if (!has_lamp_tree) return evaluate_lamp(lamps[index], hit.position);
    const bool is_sheer = has_layer(material_of(hit), layer_transmission | layer_diffuse_transmission);
    float probability;
    index = pick_light(table_places.lamps, Receiver(hit.position, is_sheer ? vec3(0.0) : hit.face_normal),
                       (index + choice) / picked_lamps, probability);
    IncidentLight light = evaluate_lamp(lamps[index], hit.position);
    light.illuminance /= picked_lamps * probability;
    return light;
}

uint candidate_light_count() {
    return lighting.sun_count + (has_lamp_tree ? picked_lamps : lighting.lamp_count);
}

// A bent normal may claim light from the wrong side of its face.
vec3 response_at(Hit hit, Bsdf m, vec3 l) {
    return dot(l, m.b.normal) * dot(l, hit.face_normal) > 0.0 ? evaluate_bsdf(m, l) : vec3(0.0);
}

#endif
