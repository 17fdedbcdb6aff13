// How the built-in surface answers the light from all around.
#ifndef LAMBENT_SHADING_AMBIENT_GLSL
#define LAMBENT_SHADING_AMBIENT_GLSL

#include "render/shading/environment.glsl"
#include "render/shading/inputs/occlusion.glsl"
#include "render/shading/lobe.glsl"
#include "render/shading/material/bxdf.glsl"

// A narrow lobe near the normal escapes most of what shades the diffuse one.
float specular_occlusion(float nv, float ao, float roughness) {
    return mix(ao, saturate(square(nv + ao) - 1.0 + ao), 1.0 - roughness);
}

// Radiance to the eye from the surroundings, by the split sum (Karis 2013).
// Of the material's occlusion and the screen's, which may be of the same crevice, the darker counts.
vec3 ambient_response(Bxdf b, Hit hit, float own_ao, float visibility, out Lobe top) {
    vec3 mirror_normal = b.normal;
    if (has_layer(b.material, layer_anisotropy) && b.tangent != vec3(0.0)) {
        // A brushed surface reflects as a thread across the brushing would.
        const vec3 thread = cross(b.normal, b.tangent);
        const vec3 bent = b.to_eye - thread * dot(thread, b.to_eye);
        mirror_normal =
            normalize(mix(safe_normalize(bent), b.normal, square(square(1.0 - b.anisotropy * (1.0 - b.roughness)))));
    }
    const vec3 around = diffuse_environment(hit, b.normal);
    const vec3 ao = min(with_bounces(visibility, b.diffuse), own_ao);
    // A mirror's picture has the occluders in it.
    const vec3 unblocked =
        min(with_bounces(is_mirror(hit) ? 1.0 : specular_occlusion(b.nv, visibility, b.roughness), b.specular_albedo),
            specular_occlusion(b.nv, own_ao, b.roughness));
    top = Lobe(horizon_fade(hit, b.normal) * b.specular_albedo, vec3(0.0), mirror_normal, b.roughness);
    top.light = unblocked * top.weight * reflected_environment(hit, mirror_normal, b.roughness);
    vec3 sum = ao * b.diffuse * around + top.light;

    if (has_layer(b.material, layer_diffuse_transmission))
        sum += own_ao * b.back_diffuse * diffuse_environment(hit, -b.normal);
    if (has_layer(b.material, layer_sheen)) sum += ao * b.sheen_albedo * around;
    if (has_layer(b.material, layer_clearcoat)) {
        Lobe coat =
            Lobe(vec3(b.coat_albedo * horizon_fade(hit, b.coat_normal)), vec3(0.0), b.coat_normal, b.coat_roughness);
        coat.light = unblocked * coat.weight * reflected_environment(hit, b.coat_normal, b.coat_roughness);
        sum += coat.light;
        if (b.coat > 0.0 && coat.roughness < top.roughness) top = coat;
    }
    return sum;
}

#endif
