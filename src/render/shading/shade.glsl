// The one function that lights a surface.
#ifndef LAMBENT_SHADING_SHADE_GLSL
#define LAMBENT_SHADING_SHADE_GLSL

#include "render/shading/ambient.glsl"
#include "render/shading/area_lights.glsl"
#include "render/shading/hooks.glsl"
#include "render/shading/inputs/fog.glsl"
#include "render/shading/inputs/lamp_shadows.glsl"
#include "render/shading/inputs/lights_2d.glsl"
#include "render/shading/inputs/surfels.glsl"
#include "render/shading/inputs/traced_shadows.glsl"
#include "render/shading/lights/clusters.glsl"
#include "render/shading/refraction.glsl"

// The built-in BXDF, or else the user's.
vec3 scatter(SurfaceOutput s, Bxdf b, vec3 to_light) {
#ifdef CODED_bxdf
    return max(yours_bxdf(s, b.to_eye, to_light), 0.0);
#else
    // Wrap lighting, as of a puff of smoke.
    if (may_have(layer_billboard)) return s.albedo / pi * (0.7 + 0.3 * dot(b.normal, to_light));
    return bxdf(b, to_light);
#endif
}

// What it returns of a light that nothing hides. Where its lobes are not known, it is summed over an area light's face.
vec3 response_to(IncidentLight light, SurfaceOutput s, Bxdf b) {
    if (!is_area(light)) return light.illuminance * scatter(s, b, light.direction);
#ifndef CODED_bxdf
    if (!may_have(layer_billboard)) return area_response(b, light);
#endif
    const uint points = 34;  // of a Fibonacci lattice
    vec3 sum = vec3(0.0);
    for (uint i = 0; i < points; ++i) {
        const LightSample point = sample_light(light, fract((vec2(i, 21 * i) + 0.5) / points));
        sum += point.light * scatter(s, b, point.direction);
    }
    return sum / points;
}

struct ShadeOptions {
    bool takes_one_shadow_tap;  // for a surface that others veil, where a soft edge would not show
    uint surfel_taps;
};

const ShadeOptions full_quality = ShadeOptions(false, 4);

struct Shading {
    vec3 light;  // exposed radiance to the eye
    // The sharpest reflection, and all the rest of the answer to the light from around. A weight is 0 if nothing may
    // replace that light.
    Lobe specular;
    Lobe diffuse;
    FieldSample field;
    vec3 passed;  // the share of the background that shows through
};

#ifdef CODED_ambientResponse
const bool has_own_ambient_response = true;
#else
const bool has_own_ambient_response = false;
#endif

// The sky, probes, mirrors and bounced light.
Shading shade_ambient(Hit hit, SurfaceOutput s, Bxdf b, float visibility, ShadeOptions options) {
    // Rays find all that a baked map would.
    const bool is_traced = has(sources, source_diffuse_rays) && !has_own_ambient_response;
    Lobe specular;
    vec3 light = ambient_response(b, hit, is_traced ? 1.0 : s.ao, visibility, specular);
    if (has(sources, source_glass_rays)) {
        light -= specular.light;
        light += specular.light = specular.weight * traced_at_glass(hit, glass_reflects).rgb;
    }
    Lobe diffuse = Lobe(max(albedo_of(b) - specular.weight, 0.0), max(light - specular.light, 0.0), b.normal, 1.0);
    const bool is_exact = is_mirror(hit) || has(sources, source_glass_rays);
    FieldSample bounced = no_field;
    if (has(sources, source_surfels) && !is_traced) {
        bounced = read_field(hit, b.normal, options.surfel_taps);
        if (!is_exact) specular.light = relit(specular, bounced.light);
        light = specular.light + relit(diffuse, bounced.light);
    }
    const float clear = fog_transmittance(hit);
    specular = dimmed(specular, is_exact ? 0.0 : clear);
    diffuse = dimmed(diffuse, has_own_ambient_response ? 0.0 : clear);
    if (has_own_ambient_response && has(sources, source_diffuse_rays | source_specular_rays))
        specular = dimmed(specular, 0.0);
#ifdef CODED_ambientResponse
    const vec3 own = lighting.exposure * max(yours_ambientResponse(s, b.to_eye, light / lighting.exposure), 0.0);
    if (any(lessThan(own, 0.999 * light))) specular.weight = vec3(0.0);
    light = own;
#endif
    return Shading(light, specular, diffuse, bounced, vec3(0.0));
}

vec3 light_from_sun(uint index, Hit hit, SurfaceOutput s, Bxdf b, ShadeOptions options) {
    if (has(hit.flags, instance_skyless) && suns[index].is_of_sky != 0) return vec3(0.0);
    const IncidentLight sun = evaluate_sun(index);
    const vec3 light = sun.illuminance * scatter(s, b, sun.direction);
    if (!has(sources, source_sun_shadows) || has(hit.flags, instance_unshadowed) || light == vec3(0.0)) return light;
    const uint layer = traced_layer_of(index);
    if (layer != untraced) return light * traced_visibility(layer, hit);
    return light * sun_visibility(index, hit, suns[index].shadow.cascade_count, options.takes_one_shadow_tap);
}

vec3 light_from_lamp(Lamp lamp, Hit hit, SurfaceOutput s, Bxdf b, ShadeOptions options) {
    const IncidentLight incident = evaluate_lamp(lamp, hit.position);
    const vec3 light = response_to(incident, s, b);
    if (!has(sources, source_lamp_shadows) || has(hit.flags, instance_unshadowed) || light == vec3(0.0)) return light;
    const uint layer = traced_layer_of(lamp.number);
    if (layer != untraced) return light * traced_visibility(layer, hit);
    return light * lamp_visibility(lamp, hit, options.takes_one_shadow_tap);
}

// For a surface that answers no light from around.
Shading plain_shading(Hit hit, vec3 light) {
    const Lobe none = Lobe(vec3(0.0), vec3(0.0), hit.smooth_normal, 1.0);
    return Shading(light, none, none, no_field, vec3(0.0));
}

Shading shade(Hit hit, SurfaceOutput s, ShadeOptions options) {
    if (s.unlit) {
        return plain_shading(
            hit, s.albedo * (is_mirror(hit) ? mirror_image(hit, hit.smooth_normal, 0.0) : vec3(lighting.exposure)));
    }
    const vec3 light_2d = has(sources, source_lights_2d) ? light_from_lights_2d(hit.position, s.normal) : vec3(0.0);
    if (has(sources, source_only_2d))
        return plain_shading(
            hit, apply_fog(s.albedo * (lighting_2d.ambient + light_2d) + lighting.exposure * s.emissive, hit));

    enter_hooks(hit);
    s.thickness = has(sources, source_glass_rays) ? 0.0 : path_through(hit, s);
    const Bxdf b = make_bxdf(material_of(hit), s, hit.to_eye);
    s.normal = b.normal;
    s.roughness = max(b.roughness, least_roughness);

    const float visibility = screen_visibility(hit);
    Shading result = shade_ambient(hit, s, b, visibility, options);
    vec3 sum = lighting.exposure * (1.0 - b.coat_albedo) * s.emissive + result.light;
    if (has(sources, source_glass_rays)) {
        const vec4 beyond = traced_at_glass(hit, glass_transmits);
        sum += b.transmitted * beyond.rgb;
        result.passed = b.transmitted * beyond.a;
    }
    vec3 direct = has(sources, source_caustics) ? b.diffuse / pi * caustic_illuminance(hit) : vec3(0.0);
    if (has(sources, source_suns)) {
        for (uint i = 0; i < lighting.sun_count; ++i) direct += light_from_sun(i, hit, s, b, options);
    }
    if (has(sources, source_lamps)) {
        const Cluster cluster = cluster_at(hit);
        FOR_EACH_LAMP(i, cluster, shared_mask) {
            if (is_in_range(i, hit.position)) direct += light_from_lamp(lamps[i], hit, s, b, options);
        }
    }
    if (has(sources, source_lights_2d)) sum += s.albedo * light_2d;
    result.light = apply_fog(sum + mix(1.0, visibility, lighting.direct_occlusion) * direct, hit);
    // The backdrop has its own fog, all the way from the eye.
    if (has(sources, source_backdrop) && has_layer(b.material, layer_transmission)) {
        const Beyond beyond = light_from_behind(hit, s, b);
        result.light += b.transmitted * (beyond.light - (1.0 - beyond.open) * apply_fog(vec3(0.0), hit));
        result.passed = b.transmitted * beyond.open;
    }
    return result;
}

#endif
