// The one function that lights a surface.
#include "render/material/hooks.glsl"

#include "render/lighting/illumination.glsl"

// These two are the built-in answers to light, or else the user's.
vec3 scatter(SurfaceOutput s, Bxdf b, vec3 to_light) {
#ifdef CODED_bxdf
    return max(yours_bxdf(s, b.to_eye, to_light), 0.0);
#else
    // As a puff of smoke, it is lit from any side.
    if (may_have(layer_particle)) return s.albedo / pi * (0.7 + 0.3 * dot(b.normal, to_light));
    return bxdf(b, to_light);
#endif
}

// Of the last surface that was shaded: its sharpest reflection, and all the rest of its answer to the light from
// around. A weight is 0 if nothing may replace that light.
Reflector reflector;
Reflector diffuser;

#ifdef CODED_ambientResponse
const bool has_own_ambient_response = true;
#else
const bool has_own_ambient_response = false;
#endif

vec3 light_from_around(Hit hit, SurfaceOutput s, Bxdf b, float visibility) {
    // Rays find all that a baked map would.
    const bool is_traced = has(sources, source_diffuse_rays) && !has_own_ambient_response;
    vec3 light = ambient_response(b, hit, is_traced ? 1.0 : s.ao, visibility, reflector);
    if (has(sources, source_glass_rays)) {
        light -= reflector.light;
        light += reflector.light = reflector.weight * traced_at_glass(hit, glass_reflects);
    }
    diffuser = Reflector(max(albedo_of(b) - reflector.weight, 0.0), max(light - reflector.light, 0.0), b.normal, 1.0);
    const bool is_exact = is_mirror(hit) || has(sources, source_glass_rays);
    if (has(sources, source_surfels) && !is_traced) {
        const vec4 field = read_field(hit, b.normal);
        if (!is_exact) reflector.light = relit(reflector, field);
        light = reflector.light + relit(diffuser, field);
    }

    const float clear = fog_transmittance(hit);
    reflector = dimmed(reflector, is_exact ? 0.0 : clear);
    diffuser = dimmed(diffuser, has_own_ambient_response ? 0.0 : clear);
    if (has_own_ambient_response && has(sources, source_diffuse_rays | source_specular_rays))
        reflector = dimmed(reflector, 0.0);
#ifdef CODED_ambientResponse
    const vec3 own = lighting.exposure * max(yours_ambientResponse(s, b.to_eye, light / lighting.exposure), 0.0);
    if (any(lessThan(own, 0.999 * light))) reflector.weight = vec3(0.0);
    return own;
#else
    return light;
#endif
}

vec3 light_from_sun(uint index, Hit hit, SurfaceOutput s, Bxdf b) {
    const vec3 light = suns[index].illuminance * scatter(s, b, suns[index].direction);
    if (!has(sources, source_sun_shadows) || has(hit.flags, instance_unshadowed) || light == vec3(0.0)) return light;
    const uint layer = traced_layer_of(index);
    if (layer != untraced) return light * traced_visibility(layer, hit);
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

vec3 light_from_lamp(Lamp lamp, Hit hit, SurfaceOutput s, Bxdf b) {
    vec3 l;
    const float falloff = lamp_falloff(lamp, hit.position, l);
    if (falloff == 0.0) return vec3(0.0);
    const vec3 light = lamp.intensity * falloff * scatter(s, b, l);
    if (!has(sources, source_lamp_shadows) || has(hit.flags, instance_unshadowed) || light == vec3(0.0)) return light;
    const uint layer = traced_layer_of(lamp.number);
    if (layer != untraced) return light * traced_visibility(layer, hit);
    return light * lamp_visibility(lamp, hit);
}

// Exposed radiance to the eye.
vec3 shade(Hit hit, SurfaceOutput s) {
    reflector = diffuser = Reflector(vec3(0.0), vec3(0.0), hit.smooth_normal, 1.0);
    if (s.unlit)
        return s.albedo * (is_mirror(hit) ? mirror_image(hit, hit.smooth_normal, 0.0) : vec3(lighting.exposure));
    const vec3 flat_light =
        has(sources, source_flat_lights) ? light_from_flat_lights(hit.position, s.normal) : vec3(0.0);
    if (has(sources, source_flat_alone))
        return apply_fog(s.albedo * (flat_lighting.ambient + flat_light) + lighting.exposure * s.emissive, hit);
    s.thickness = has(sources, source_glass_rays) ? 0.0 : path_through(hit, s);
    const Bxdf b = make_bxdf(s, hit.to_eye);
    s.normal = b.normal;
    s.roughness = max(b.roughness, least_roughness);
    const float visibility = screen_visibility(hit);
    vec3 sum = lighting.exposure * (1.0 - b.coat_albedo) * s.emissive + light_from_around(hit, s, b, visibility);
    if (has(sources, source_glass_rays)) sum += b.transmitted * traced_at_glass(hit, glass_transmits);
    vec3 direct = has(sources, source_caustics) ? b.diffuse / pi * caustic_illuminance(hit) : vec3(0.0);
    if (has(sources, source_suns)) {
        for (uint i = 0; i < lighting.sun_count; ++i) direct += light_from_sun(i, hit, s, b);
    }
    if (has(sources, source_lamps)) {
        const Cluster cluster = cluster_at(hit);
        FOR_EACH_LAMP(i, cluster, shared_mask) direct += light_from_lamp(lamps[i], hit, s, b);
    }
    if (has(sources, source_flat_lights)) sum += s.albedo * flat_light;
    sum = apply_fog(sum + mix(1.0, visibility, lighting.direct_occlusion) * direct, hit);
    // The backdrop has its own fog, all the way from the eye.
    if (has(sources, source_backdrop) && has_layer(layer_transmission))
        sum += b.transmitted * (light_from_behind(hit, s, b) - apply_fog(vec3(0.0), hit));
    return sum;
}
