// Keeps one of several offers of light, each as often as it is bright.

const uint lamp_draws = 16;  // of more lamps than this, each point looks at a random few

struct Offer {
    vec3 direction;
    float distance;
    vec3 light;  // to the eye
    uint kinds;  // of what may be in its way
    bool crosses_glass;
};

struct Reservoir {
    Offer offer;
    float total;
    float choice;  // 0 to 1
};

float worth_of(vec3 light) {
    return light.r + light.g + light.b;
}

void consider(inout Reservoir reservoir, Offer offer) {
    const float worth = worth_of(offer.light);
    if (!(worth > 0.0)) return;
    reservoir.total += worth;
    const float chance = worth / reservoir.total;
    if (reservoir.choice < chance) {
        reservoir.offer = offer;
        reservoir.choice /= chance;
    } else {
        reservoir.choice = (reservoir.choice - chance) / (1.0 - chance);
    }
    reservoir.choice = min(reservoir.choice, 0.9999999);
}

// Which of the suns, and of a few of the lamps, that is. A lamp stands in for those that were passed over.
Disc disc_at(uint index, vec3 position, float choice) {
    if (index < lighting.sun_count) return disc_of_sun(index);
    const float stride = float(params.lamp_count) / min(params.lamp_count, lamp_draws);
    Disc disc = disc_of_lamp(
        min(uint((index - lighting.sun_count + min(choice, 0.99999)) * stride), params.lamp_count - 1), position);
    disc.illuminance *= stride;
    return disc;
}

uint disc_count() {
    return lighting.sun_count + min(params.lamp_count, lamp_draws);
}

// A bent normal may claim light from the wrong side of its face.
vec3 response_at(Hit hit, Scatterer m, vec3 l) {
    return dot(l, m.b.normal) * dot(l, hit.face_normal) > 0.0 ? response_of(m, l) : vec3(0.0);
}
