// The one function that lights a surface.
#include "render/lighting/records.h"

layout(constant_id = 4) const uint sources = 0;

layout(set = 0, binding = 7) uniform LightingBlock {
    Lighting lighting;
};
layout(set = 0, binding = 8) readonly buffer SunBlock {
    Sun suns[];
};
layout(set = 0, binding = 9) readonly buffer LampBlock {
    Lamp lamps[];
};

#include "render/shadows/cascades.glsl"
#include "render/sky/environment.glsl"
// These need the environment.
#include "render/material/bxdf.glsl"
#include "render/transmission/refraction.glsl"

vec3 light_from_sun(uint index, Hit hit, Bxdf b) {
    const vec3 light = suns[index].illuminance * bxdf(b, suns[index].direction);
    if (!has(sources, source_sun_shadows) || has(hit.flags, instance_unshadowed) || light == vec3(0.0)) return light;
    return light * sun_visibility(index, hit);
}

// The window and the cone are those that KHR_lights_punctual recommends.
vec3 light_from_lamp(Lamp lamp, Hit hit, Bxdf b) {
    const vec3 offset = lamp.position - hit.position;
    const float distance_squared = max(dot(offset, offset), 1e-12);
    const float window = 1.0 - square(distance_squared * lamp.inverse_range_squared);
    if (window <= 0.0) return vec3(0.0);
    const vec3 l = offset * inversesqrt(distance_squared);
    return lamp.intensity * (window * square(saturate(dot(lamp.cone, vec4(l, 1.0)))) / distance_squared) * bxdf(b, l);
}

// Exposed radiance to the eye.
vec3 shade(Hit hit, SurfaceOutput s) {
    if (s.unlit) return lighting.exposure * s.albedo;
    const Bxdf b = make_bxdf(s, hit.to_eye);
    vec3 sum = lighting.exposure * (1.0 - b.coat_albedo) * s.emissive + ambient_response(b, s.ao);
    if (has_layer(layer_transmission)) sum += b.transmitted * light_from_behind(hit, s, b);
    if (has(sources, source_suns)) {
        for (uint i = 0; i < lighting.sun_count; ++i) sum += light_from_sun(i, hit, b);
    }
    if (has(sources, source_lamps)) {
        for (uint i = 0; i < lighting.lamp_count; ++i) sum += light_from_lamp(lamps[i], hit, b);
    }
    return sum;
}
