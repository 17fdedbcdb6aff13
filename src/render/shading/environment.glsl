// The light that comes from no lamp or sun. A mirror knows it best, then a probe, then the sky with the ambient terms.
#ifndef LAMBENT_SHADING_ENVIRONMENT_GLSL
#define LAMBENT_SHADING_ENVIRONMENT_GLSL

#include "render/shading/inputs/mirrors.glsl"
#include "render/shading/inputs/probes.glsl"

bool sees_sky(Hit hit) {
    return has(sources, source_sky) && !has(hit.flags, instance_skyless);
}

// Irradiance over pi.
vec3 diffuse_environment(Hit hit, vec3 normal) {
    vec3 light = lighting.ambient;
    if (has(sources, source_hemisphere)) light += normal.y * lighting.hemisphere;
    return sees_sky(hit) ? light + diffuse_sky(normal) : light;
}

// Radiance as a GGX lobe sees it. The direction need not be a unit long.
vec3 environment(Hit hit, vec3 direction, float roughness, float sky_weight) {
    vec3 light = vec3(0.0);
    float left = 1.0;
    if (has(sources, source_probes) && !has(hit.flags, instance_skyless))
        light = light_from_probes(hit.position, direction, roughness, left);
    light += left * lighting.ambient;
    if (has(sources, source_hemisphere))
        light += left * clamp(normalize(direction).y / max(square(roughness), 1e-3), -1.0, 1.0) * lighting.hemisphere;
    return sees_sky(hit) && left > 0.0 ? light + left * sky_weight * sky_radiance(direction, roughness) : light;
}

// What a lobe about that normal reflects.
vec3 reflected_environment(Hit hit, vec3 normal, float roughness) {
    if (is_mirror(hit)) return mirror_image(hit, normal, roughness);
    // The middle of a rough lobe lies nearer to the normal than the mirror direction does (Lagarde and de Rousiers
    // 2014).
    const float smoothness = 1.0 - square(roughness);
    const vec3 direction =
        mix(normal, reflect(-hit.to_eye, normal), smoothness * (sqrt(smoothness) + square(roughness)));
    return environment(hit, direction, roughness, lighting.sky_reflection);
}

// A normal map can send a reflection into the surface that it lies on, where there is no sky.
float horizon_fade(Hit hit, vec3 normal) {
    const float below =
        dot(reflect(-hit.to_eye, normal), hit.smooth_normal) - min(dot(hit.to_eye, hit.smooth_normal), 0.0);
    return square(saturate(1.0 + below));
}

#endif
