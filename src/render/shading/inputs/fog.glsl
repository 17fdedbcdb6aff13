// What the air does to light on its way to the eye.
#ifndef LAMBENT_SHADING_INPUTS_FOG_GLSL
#define LAMBENT_SHADING_INPUTS_FOG_GLSL

#include "render/shading/inputs/lamp_shadows.glsl"
#include "render/shading/inputs/sun_shadows.glsl"
#include "render/shading/lights/light.glsl"

// A mirror's own fog covers the way from the eye to it.
Ray skip_to_mirror(Ray ray, inout float distance) {
    if (view.oblique.xyz == vec3(0.0)) return ray;
    const float skipped = clamp(
        -dot(view.oblique, vec4(ray.origin, 1.0)) / max(dot(view.oblique.xyz, ray.direction), 1e-6), 0.0, distance);
    distance -= skipped;
    return Ray(ray.origin + skipped * ray.direction, ray.direction);
}

float henyey_greenstein(float g, float cosine) {
    const float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * pi * spread * sqrt(spread));
}

// The optical thickness of a stretch of fog, whose density starts at exp(start) and falls at that rate.
float fog_thickness(float start, float rate, float distance) {
    return abs(rate * distance) < 0.01 ? distance * exp(start - 0.5 * rate * distance)
                                       : (exp(start) - exp(min(start - rate * distance, 80.0))) / rate;
}

// What such a stretch scatters of an area light. Its steps take equal angles as the light sees them, and so crowd
// where that is near (Kulla and Fajardo 2012).
vec3 glow_of(Lamp lamp, Ray ray, float distance, float start, float rate, float dither) {
    const HeightFog fog = lighting.height_fog;
    const float nearest = dot(lamp.position - ray.origin, ray.direction);
    const float gap = length(vec4(ray.origin + nearest * ray.direction - lamp.position, 0.5 * lamp.radius));
    const vec2 angles = atan((vec2(0.0, distance) - nearest) / gap);
    vec3 sum = vec3(0.0);
    for (uint i = 0; i < fog.steps; ++i) {
        const float slope = tan(mix(angles.x, angles.y, (i + dither) / fog.steps));
        const float along = nearest + gap * slope;
        const vec3 position = ray.origin + along * ray.direction;
        const IncidentLight light = evaluate_lamp(lamp, position);
        const vec3 facing = light.direction;
        const float lit = lamp_visibility(lamp, Hit(position, facing, facing, facing, vec2(0.0), 0.0, 0, 0.0), true);
        sum += lit * light.illuminance * henyey_greenstein(fog.anisotropy, dot(ray.direction, facing)) *
               exp(min(start - rate * along, 80.0) - fog_thickness(start, rate, along)) * (1.0 + slope * slope);
    }
    return sum * gap * (angles.y - angles.x) / fog.steps;
}

// The light that height fog scatters into a ray, and the share of what lies behind that it hides. Both have closed
// forms but for shadows, and the steps that find those are spaced so that each stands for as much light as
// the next.
vec4 height_fog(Ray ray, float distance, vec2 pixel) {
    const HeightFog fog = lighting.height_fog;
    distance = min(distance, fog.distance);
    ray = skip_to_mirror(ray, distance);
    const float start = clamp(fog.log_density - fog.falloff * ray.origin.y, -80.0, 20.0);
    const float rate = fog.falloff * ray.direction.y;
    const bool is_even = abs(rate * distance) < 0.01;
    const float opacity = 1.0 - exp(-fog_thickness(start, rate, distance));

    vec3 light = vec3(fog.ambient);
    const float dither = fract(interleaved_gradient(pixel) + fog.dither);
    for (uint sun = 0; sun < lighting.sun_count; ++sun) {
        float lit = 1.0;
        if (has(sources, source_sun_shadows)) {
            lit = 0.0;
            for (uint i = 0; i < fog.steps; ++i) {
                const float passed = -log(max(1.0 - opacity * (i + dither) / fog.steps, 1e-9));
                const float along =
                    is_even ? passed * exp(-start) : (start - log(max(exp(start) - rate * passed, 1e-37))) / rate;
                lit += sun_visibility_in_air(sun, ray.origin + min(along, distance) * ray.direction) / fog.steps;
            }
        }
        const IncidentLight sunlight = evaluate_sun(sun);
        light += lit * sunlight.illuminance * henyey_greenstein(fog.anisotropy, dot(ray.direction, sunlight.direction));
    }
    light *= opacity;
    for (uint i = 0; has(sources, source_area_lamps) && i < lighting.area_lamp_count; ++i)
        light += glow_of(lamps[i], ray, distance, start, rate, dither);
    return vec4(fog.color * light, opacity);
}

float distance_to(Hit hit) {
    return view.perspective != 0.0 ? length(hit.position) : hit.depth;
}

// Of the fog by distance.
float fog_transmittance(Hit hit) {
    if (!has(sources, source_fog)) return 1.0;
    float d = distance_to(hit);
    skip_to_mirror(Ray(hit.position + d * hit.to_eye, -hit.to_eye), d);
    return saturate(lighting.fog.linear.x - lighting.fog.linear.y * d) *
           exp(-dot(lighting.fog.extinction, vec2(d, d * d)));
}

vec3 apply_fog(vec3 light, Hit hit) {
    const float distance = distance_to(hit);
    const Ray ray = Ray(hit.position + distance * hit.to_eye, -hit.to_eye);
    if (has(sources, source_fog)) light = mix(lighting.fog.color, light, fog_transmittance(hit));
    if (has(sources, source_height_fog)) {
        const vec4 fog = height_fog(ray, distance, hit.pixel);
        light = fog.rgb + (1.0 - fog.a) * light;
    }
    return light;
}

#endif
