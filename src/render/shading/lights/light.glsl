// The one interface to suns and lamps: evaluate, sample, pdf and emit. Rasterised, traced and path-traced light all go
// through it, and nothing else reads how a kind of light shines. A light's number counts the suns first.
#ifndef LAMBENT_SHADING_LIGHTS_LIGHT_GLSL
#define LAMBENT_SHADING_LIGHTS_LIGHT_GLSL

#include "render/base/sampling.glsl"
#include "render/base/view/view.glsl"
#include "render/shading/lights/lights.glsl"

// A light as one point sees it: a disc of even radiance that faces it, or the face of an area light.
struct IncidentLight {
    vec3 direction;  // to its middle
    float distance;
    vec3 illuminance;  // on a surface that faces it, if nothing is in the way
    float sine;        // of its angular radius
    bool casts_shadows;
    uint shape;
    mat2x3 half_axes;
    float nits_per_lux;  // from the illuminance to a face's radiance
};

struct LightSample {
    vec3 direction;
    float distance;
    vec3 light;  // radiance over the pdf; or for a point, illuminance
    float pdf;   // per steradian, times the number of such samples; 0 for a point
};

const LightSample no_sample = LightSample(vec3(0.0, 0.0, 1.0), 0.0, vec3(0.0), 0.0);

#define is_area(light) (has(sources, source_area_lamps) && light.shape != shape_ball)

// It points to the side that shines, and is as long as the face is large.
vec3 face_of(uint shape, mat2x3 half_axes) {
    return (shape == shape_disc ? pi : 4.0) * cross(half_axes[1], half_axes[0]);
}

// Evenly over a face, from its middle.
vec3 sample_face(uint shape, mat2x3 half_axes, vec2 u) {
    return half_axes * (shape == shape_disc ? sample_disc(u) : 2.0 * u - 1.0);
}

// How far a ray goes to the bright side of a face whose middle lies at that offset; `endless` if it misses.
float distance_to_face(uint shape, mat2x3 half_axes, vec3 middle, vec3 direction) {
    const vec3 face = face_of(shape, half_axes);
    const float distance = dot(middle, face) / dot(direction, face);
    const vec2 place = (distance * direction - middle) * half_axes /
                       vec2(dot(half_axes[0], half_axes[0]), dot(half_axes[1], half_axes[1]));
    const bool is_inside = (shape == shape_disc ? dot(place, place) : max(abs(place.x), abs(place.y))) <= 1.0;
    return is_inside && distance > 0.0 && dot(direction, face) < 0.0 ? distance : endless;
}

IncidentLight evaluate_sun(uint index) {
    return IncidentLight(suns[index].direction, endless, suns[index].illuminance, suns[index].sine,
                         suns[index].casts_shadows != 0, shape_ball, mat2x3(0.0), 0.0);
}

// A quick test against the sphere around all that it lights, which about half of a cluster's lamps fail.
bool is_in_range(uint lamp, vec3 position) {
    const vec4 sphere = lamps[lamp].sphere;
    const vec3 offset = sphere.xyz - position;
    return dot(offset, offset) < square(sphere.w);
}

// The window and the cone are those that KHR_lights_punctual recommends.
float lamp_falloff(Lamp lamp, vec3 position, out vec3 to_lamp) {
    const vec3 offset = lamp.position - position;
    const float distance_squared = max(dot(offset, offset), 1e-12);
    const float inverse_distance = inversesqrt(distance_squared);
    to_lamp = offset * inverse_distance;
    const float window = max(1.0 - square(distance_squared * lamp.inverse_range_squared), 0.0);
    if (is_area(lamp)) {
        // That of a disc of its area, which is exact on the axis.
        const vec3 face = face_of(lamp.shape, lamp.half_axes);
        return window * max(-dot(normalize(face), to_lamp), 0.0) / (distance_squared + length(face) / pi);
    }
    return window * square(saturate(dot(lamp.cone, vec4(to_lamp, 1.0))) * inverse_distance);
}

IncidentLight evaluate_lamp(Lamp lamp, vec3 position) {
    vec3 direction;
    const float falloff = lamp_falloff(lamp, position, direction);
    const float away = distance(lamp.position, position);
    IncidentLight light =
        IncidentLight(direction, away, falloff * lamp.intensity, min(lamp.radius / max(away, 1e-12), 1.0),
                      lamp.casts_shadows != 0, shape_ball, mat2x3(0.0), 0.0);
    if (is_area(lamp) && falloff > 0.0) {
        const vec3 face = face_of(lamp.shape, lamp.half_axes);
        light.shape = lamp.shape;
        light.half_axes = lamp.half_axes;
        light.nits_per_lux = (square(away) + length(face) / pi) / max(-dot(face, direction), 1e-30);
    }
    return light;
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
    if (is_area(light))
        return distance_to_face(light.shape, light.half_axes, light.distance * light.direction, direction) < endless;
    const vec3 chord = direction - light.direction;
    return dot(chord, chord) < 2.0 * cap_depth(light);
}

// Of sample_light, for a direction that meets the light.
float light_pdf(IncidentLight light, vec3 direction) {
    if (is_area(light)) {
        const vec3 face = face_of(light.shape, light.half_axes);
        const float seen = max(-dot(face, direction), 1e-12 * length(face));
        return square(light.distance * dot(face, light.direction) / seen) / seen;
    }
    return cap_depth(light) > 1e-12 ? 1.0 / (2.0 * pi * cap_depth(light)) : 0.0;
}

// The sample that such a direction would be.
LightSample light_sample_along(IncidentLight light, vec3 direction) {
    if (is_area(light)) {
        const vec3 face = face_of(light.shape, light.half_axes);
        const float pdf = light_pdf(light, direction);
        // It stops short, for the face may lie in a ceiling.
        const float distance = 0.999 * light.distance * dot(face, light.direction) / dot(face, direction);
        return LightSample(direction, distance, light.illuminance * light.nits_per_lux / pdf, pdf);
    }
    const vec3 off_axis = cross(direction, light.direction);
    const float to_ball =
        dot(direction, light.direction) - sqrt(max(square(light.sine) - dot(off_axis, off_axis), 0.0));
    return LightSample(direction, light.distance < endless ? light.distance * to_ball : endless,
                       light.illuminance / (1.0 - 0.5 * cap_depth(light)), light_pdf(light, direction));
}

LightSample sample_light(IncidentLight light, vec2 u) {
    return light_sample_along(light, is_area(light) ? normalize(light.distance * light.direction +
                                                                sample_face(light.shape, light.half_axes, u))
                                                    : frame_about(light.direction) * sample_cap(cap_depth(light), u));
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
    const vec3 start =
        lamp.position + (is_area(lamp) ? sample_face(lamp.shape, lamp.half_axes, v)
                                       : frame_about(light.direction) * vec3(lamp.radius * sample_disc(v), 0.0));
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
    const float spread = is_area(lamp) ? length(face_of(lamp.shape, lamp.half_axes)) / pi : 0.0;
    return lamp_falloff(lamp, position, to_lamp) * (square(distance(position, lamp.position)) + spread);
}

#endif
