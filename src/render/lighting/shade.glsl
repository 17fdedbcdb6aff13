// The one function that lights a surface.
// clang-format off: each of these stands on those before it
#include "render/lighting/lights.glsl"
#include "render/lighting/clusters.glsl"
#include "render/shadows/filter.glsl"
#include "render/shadows/cascades.glsl"
#include "render/shadows/lamp_maps.glsl"
#include "render/sky/sky.glsl"
#include "render/probes/probes.glsl"
#include "render/mirrors/mirrors.glsl"
#include "render/lighting/surroundings.glsl"
#include "render/material/bxdf.glsl"
#include "render/transmission/refraction.glsl"
#include "render/fog/fog.glsl"
// clang-format on

vec3 light_from_sun(uint index, Hit hit, Bxdf b) {
    const vec3 light = suns[index].illuminance * bxdf(b, suns[index].direction);
    if (!has(sources, source_sun_shadows) || has(hit.flags, instance_unshadowed) || light == vec3(0.0)) return light;
    return light * sun_visibility(index, hit, suns[index].shadow.cascade_count);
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

vec3 light_from_lamp(Lamp lamp, Hit hit, Bxdf b) {
    vec3 l;
    const float falloff = lamp_falloff(lamp, hit.position, l);
    if (falloff == 0.0) return vec3(0.0);
    const vec3 light = lamp.intensity * falloff * bxdf(b, l);
    if (!has(sources, source_lamp_shadows) || has(hit.flags, instance_unshadowed) || light == vec3(0.0)) return light;
    return light * lamp_visibility(lamp, hit);
}

// Exposed radiance to the eye.
vec3 shade(Hit hit, SurfaceOutput s) {
    if (s.unlit)
        return s.albedo * (is_mirror(hit) ? mirror_image(hit, hit.smooth_normal, 0.0) : vec3(lighting.exposure));
    const Bxdf b = make_bxdf(s, hit.to_eye);
    vec3 sum = lighting.exposure * (1.0 - b.coat_albedo) * s.emissive + ambient_response(b, hit, s.ao);
    if (has_layer(layer_transmission)) sum += b.transmitted * light_from_behind(hit, s, b);
    if (has(sources, source_suns)) {
        for (uint i = 0; i < lighting.sun_count; ++i) sum += light_from_sun(i, hit, b);
    }
    if (has(sources, source_lamps)) {
        const Cluster cluster = cluster_at(hit);
        FOR_EACH_LAMP(i, cluster, shared_mask) sum += light_from_lamp(lamps[i], hit, b);
    }
    return apply_fog(sum, hit);
}
