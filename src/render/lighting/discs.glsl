// Suns and lamps as sources with a size, for rays. It stands on rays/trace.glsl and shade.glsl.
#include "render/common/sampling.glsl"

// Light that would arrive if nothing were in its way.
struct Arrival {
    vec3 direction;
    float distance;
    vec3 light;     // radiance over the density; or for a point, illuminance
    float density;  // per steradian, times the number of such draws; 0 for a point
};

// A sun or a lamp, as a point sees it: a disc of even radiance.
struct Disc {
    vec3 direction;
    float distance;
    vec3 illuminance;
    float sine;  // of its angular radius
    bool casts_shadows;
};

Disc disc_of_sun(uint index) {
    const Sun sun = suns[index];
    return Disc(sun.direction, endless, sun.illuminance, sun.sine, sun.casts_shadows != 0);
}

Disc disc_of_lamp(uint index, vec3 position) {
    const Lamp lamp = lamps[index];
    vec3 direction;
    const float falloff = lamp_falloff(lamp, position, direction);
    const float away = distance(lamp.position, position);
    return Disc(direction, away, falloff * lamp.intensity, min(lamp.radius / max(away, 1e-12), 1.0),
                lamp.casts_shadows != 0);
}

// Lights are numbered with the suns first.
Disc disc_of(uint light, vec3 position) {
    return light < lighting.sun_count ? disc_of_sun(light) : disc_of_lamp(light - lighting.sun_count, position);
}

float cap_depth(Disc disc) {
    return square(disc.sine) / (1.0 + sqrt(1.0 - square(disc.sine)));
}

// Along a direction that meets the disc.
Arrival arrival_from(Disc disc, vec3 direction) {
    const float depth = cap_depth(disc);
    const vec3 off_axis = cross(direction, disc.direction);
    const float to_ball = dot(direction, disc.direction) - sqrt(max(square(disc.sine) - dot(off_axis, off_axis), 0.0));
    return Arrival(direction, disc.distance < endless ? disc.distance * to_ball : endless,
                   disc.illuminance / (1.0 - 0.5 * depth), depth > 1e-12 ? 1.0 / (2.0 * pi * depth) : 0.0);
}

Arrival sample_source(Disc disc, vec2 u) {
    return arrival_from(disc, frame_about(disc.direction) * sample_cap(cap_depth(disc), u));
}

bool meets(Disc disc, vec3 direction) {
    const vec3 chord = direction - disc.direction;
    return dot(chord, chord) < 2.0 * cap_depth(disc);
}
