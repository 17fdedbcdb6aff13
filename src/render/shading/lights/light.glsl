// The one interface to suns and lamps: evaluate, sample, pdf and emit. Rasterised, traced and path-traced light all go
// through it, and nothing else reads how a kind of light shines. A light's number counts the suns first.
#ifndef LAMBENT_SHADING_LIGHTS_LIGHT_GLSL
#define LAMBENT_SHADING_LIGHTS_LIGHT_GLSL

#include "render/base/sampling.glsl"
#include "render/base/view/view.glsl"
#include "render/shading/lights/lights.glsl"

// A light as one point sees it: a disc of even radiance.
struct IncidentLight {
    vec3 direction;  // to its middle
    float distance;
    vec3 illuminance;  // on a surface that faces it, if nothing is in the way
    float sine;        // of its angular radius
    bool casts_shadows;
};

struct LightSample {
    vec3 direction;
    float distance;
    vec3 light;  // radiance over the pdf; or for a point, illuminance
    float pdf;   // per steradian, times the number of such samples; 0 for a point
};

const LightSample no_sample = LightSample(vec3(0.0, 0.0, 1.0), 0.0, vec3(0.0), 0.0);

IncidentLight evaluate_sun(uint index) {
    return IncidentLight(suns[index].direction, endless, suns[index].illuminance, suns[index].sine,
                         suns[index].casts_shadows != 0);
}

// A quick test, which about half of a cluster's lamps fail.
bool is_in_range(uint lamp, vec3 position) {
    const vec3 offset = lamps[lamp].position - position;
    return dot(offset, offset) * lamps[lamp].inverse_range_squared < 1.0;
}

// The window and the cone are those that KHR_lights_punctual recommends.
float lamp_falloff(Lamp lamp, vec3 position, out vec3 to_lamp) {
    const vec3 offset = lamp.position - position;
    const float distance_squared = max(dot(offset, offset), 1e-12);
    const float inverse_distance = inversesqrt(distance_squared);
    to_lamp = offset * inverse_distance;
    const float window = max(1.0 - square(distance_squared * lamp.inverse_range_squared), 0.0);
    return window * square(saturate(dot(lamp.cone, vec4(to_lamp, 1.0))) * inverse_distance);
}

IncidentLight evaluate_lamp(Lamp lamp, vec3 position) {
    vec3 direction;
    const float falloff = lamp_falloff(lamp, position, direction);
    const float away = distance(lamp.position, position);
    return IncidentLight(direction, away, falloff * lamp.intensity, min(lamp.radius / max(away, 1e-12), 1.0),
                         lamp.casts_shadows != 0);
}

IncidentLight evaluate_light(uint number, vec3 position) {
    return number < lighting.sun_count ? evaluate_sun(number)
                                       : evaluate_lamp(lamps[number - lighting.sun_count], position);
}

// 1 less the cosine of its angular radius.
float cap_depth(IncidentLight light) {
    return square(light.sine) / (1.0 + sqrt(1.0 - square(light.sine)));
}

bool meets(IncidentLight light, vec3 direction) {
    const vec3 chord = direction - light.direction;
    return dot(chord, chord) < 2.0 * cap_depth(light);
}

// Of sample_light, for a direction that meets the light.
float light_pdf(IncidentLight light, vec3 direction) {
    return cap_depth(light) > 1e-12 ? 1.0 / (2.0 * pi * cap_depth(light)) : 0.0;
}

// The sample that such a direction would be.
LightSample light_sample_along(IncidentLight light, vec3 direction) {
    const vec3 off_axis = cross(direction, light.direction);
    const float to_ball =
        dot(direction, light.direction) - sqrt(max(square(light.sine) - dot(off_axis, off_axis), 0.0));
    return LightSample(direction, light.distance < endless ? light.distance * to_ball : endless,
                       light.illuminance / (1.0 - 0.5 * cap_depth(light)), light_pdf(light, direction));
}

LightSample sample_light(IncidentLight light, vec2 u) {
    return light_sample_along(light, frame_about(light.direction) * sample_cap(cap_depth(light), u));
}

struct Photon {
    Ray ray;
    vec3 flux;  // exposed lumens
};

// A photon that carries all that a light sends towards a sphere, before emission_window. `u` picks its place on the
// sphere, and `v` that on the light.
Photon emit_photon(uint number, vec4 sphere, vec2 u, vec2 v) {
    const IncidentLight light = evaluate_light(number, sphere.xyz);
    if (number < lighting.sun_count) {
        const vec3 to_sun = sample_light(light, v).direction;
        const vec3 start = frame_about(to_sun) * vec3(sphere.w * sample_disc(u), lighting.scene_size);
        return Photon(Ray(sphere.xyz + start, -to_sun), pi * square(sphere.w) * light.illuminance);
    }
    const Lamp lamp = lamps[number - lighting.sun_count];
    const vec3 start = lamp.position + frame_about(light.direction) * vec3(lamp.radius * sample_disc(v), 0.0);
    const vec3 offset = sphere.xyz - start;
    const float sine_squared = square(sphere.w) / dot(offset, offset);
    const float depth = sine_squared < 1.0 ? sine_squared / (1.0 + sqrt(1.0 - sine_squared)) : 2.0;
    const mat3 frame = sine_squared < 1.0 ? frame_about(normalize(offset)) : mat3(1.0);
    return Photon(Ray(start, frame * sample_cap(depth, u)), 2.0 * pi * depth * lamp.intensity);
}

// What a lamp's cone and range leave of its light at a point.
float emission_window(uint number, vec3 position) {
    if (number < lighting.sun_count) return 1.0;
    const Lamp lamp = lamps[number - lighting.sun_count];
    vec3 to_lamp;
    return lamp_falloff(lamp, position, to_lamp) * square(distance(position, lamp.position));
}

#endif
