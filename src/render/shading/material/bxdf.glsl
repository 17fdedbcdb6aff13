// How a surface scatters light. From the top: clear coat, sheen, specular, then diffuse or transmission. Each layer
// leaves to those below it what its own albedo does not return, so a white surface neither gains nor loses light.
#ifndef LAMBENT_SHADING_MATERIAL_BXDF_GLSL
#define LAMBENT_SHADING_MATERIAL_BXDF_GLSL

#include "render/shading/material/lobes.glsl"
#include "render/shading/material/table.glsl"
#include "render/shading/material/thin_film.glsl"

// Smoother than this, a highlight from a point of light is lost between pixels.
const float least_roughness = 0.045;

// Each colour is a lobe's weight, with what the layers above it take.
struct Bxdf {
    uint material;
    vec3 normal;
    vec3 to_eye;
    float nv;
    float roughness;

    vec3 diffuse;
    vec3 specular_facing;
    vec3 specular_grazing;
    vec3 specular_albedo;
    float anisotropy;
    vec3 tangent;

    vec3 back_diffuse;
    vec3 transmitted;
    float transmitted_roughness;

    vec3 sheen;
    float sheen_roughness;
    vec3 sheen_albedo;

    float coat;
    vec3 coat_normal;
    float coat_roughness;
    float coat_albedo;
};

// A normal map or a smooth normal can face away from the eye. Turn it just far enough.
vec3 face_the_eye(vec3 normal, vec3 to_eye) {
    return safe_normalize(normal + to_eye * max(0.025 * max_of(abs(normal)) - dot(normal, to_eye), 1e-15));
}

float lobe_alpha(float roughness) {
    return square(max(roughness, least_roughness));
}

// Along the brushing and across it.
vec2 brushed_alphas(Bxdf b) {
    const float alpha = lobe_alpha(b.roughness);
    return vec2(mix(alpha, 1.0, square(b.anisotropy)), alpha);
}

mat3 brushed_frame(Bxdf b) {
    return mat3(b.tangent, cross(b.normal, b.tangent), b.normal);
}

// These two return the share of the light that gets past them.
float add_clearcoat(inout Bxdf b, SurfaceOutput s) {
    b.coat_normal = face_the_eye(s.clearcoatNormal, b.to_eye);
    b.coat_roughness = s.clearcoatRoughness;
    b.coat = s.clearcoat;
    b.coat_albedo =
        s.clearcoat * dot(vec2(0.04, 1.0), ggx_albedo(square(b.coat_roughness), dot(b.coat_normal, b.to_eye)));
    return 1.0 - b.coat_albedo;
}

float add_sheen(inout Bxdf b, SurfaceOutput s, float light) {
    b.sheen_roughness = max(s.sheenRoughness, 0.07);
    const vec3 albedo = s.sheenColor * sheen_albedo(square(b.sheen_roughness), b.nv);
    b.sheen = light * s.sheenColor;
    b.sheen_albedo = light * albedo;
    return 1.0 - max_of(albedo);
}

// A brushed lobe returns, within 7%, what a round one of the same mean slope does to an eye that it masks as much.
vec2 specular_lobe_albedo(Bxdf b) {
    const float alpha = square(b.roughness);
    if (!has_layer(b.material, layer_anisotropy) || b.tangent == vec3(0.0)) return ggx_albedo(alpha, b.nv);
    const vec2 alphas = brushed_alphas(b);
    const float round_alpha = length(alphas) * sqrt(0.5);
    return ggx_albedo(round_alpha, normalize(vec3(alphas, round_alpha) * (b.to_eye * brushed_frame(b))).z);
}

// Of a dielectric, head-on.
vec3 reflectance_of(SurfaceOutput s) {
    return min(square((s.ior - 1.0) / (s.ior + 1.0)) * s.specularColor, 1.0);
}

void add_base(inout Bxdf b, SurfaceOutput s, float light) {
    vec3 dielectric = reflectance_of(s) * s.specular;
    vec3 metal = s.albedo;
    if (has_layer(b.material, layer_iridescence)) {
        dielectric = under_thin_film(dielectric, s.specular, s, b.nv);
        metal = under_thin_film(metal, 1.0, s, b.nv);
    }

    // Light that bounces between facets is made up for by scaling the lobe (Turquin 2019).
    const vec2 albedo = specular_lobe_albedo(b);
    const float lost = 1.0 / (albedo.x + albedo.y) - 1.0;
    const vec3 dielectric_gain = 1.0 + lost * dielectric;
    const vec3 metal_gain = 1.0 + lost * metal;
    b.specular_facing = light * mix(dielectric * dielectric_gain, metal * metal_gain, s.metallic);
    b.specular_grazing = light * mix(s.specular * dielectric_gain, metal_gain, s.metallic);
    b.specular_albedo = b.specular_facing * albedo.x + b.specular_grazing * albedo.y;

    const float entering =
        light * (1.0 - s.metallic) * (1.0 - max_of(dielectric_gain * (dielectric * albedo.x + s.specular * albedo.y)));
    const float scattered = entering * (1.0 - s.transmission);
    const vec3 survival = may_have(layer_volume) ? exp(-s.absorption * s.thickness) : vec3(1.0);
    b.diffuse = scattered * (1.0 - s.diffuseTransmission) * s.albedo;
    b.back_diffuse = scattered * s.diffuseTransmission * s.diffuseTransmissionColor * survival;
    b.transmitted = entering * s.transmission * s.albedo * survival;
    // A surface that does not bend light does not blur it either.
    b.transmitted_roughness = b.roughness * saturate(2.0 * s.ior - 2.0);
}

Bxdf make_bxdf(uint material, SurfaceOutput s, vec3 to_eye) {
    Bxdf b;
    b.material = material;
    b.to_eye = to_eye;
    b.normal = face_the_eye(s.normal, to_eye);
    b.nv = min(dot(b.normal, to_eye), 1.0);
    b.roughness = saturate(s.roughness);
    b.anisotropy = s.anisotropy;
    b.tangent = safe_normalize(s.anisotropyDirection - b.normal * dot(b.normal, s.anisotropyDirection));
    b.coat_albedo = 0.0;

    float light = 1.0;
    if (has_layer(b.material, layer_clearcoat)) light *= add_clearcoat(b, s);
    if (has_layer(b.material, layer_sheen)) light *= add_sheen(b, s, light);
    add_base(b, s, light);
    return b;
}

float specular_lobe(Bxdf b, vec3 l, vec3 h, float nl) {
    const float alpha = lobe_alpha(b.roughness);
    if (!has_layer(b.material, layer_anisotropy) || b.tangent == vec3(0.0))
        return ggx(alpha, b.nv, nl, dot(b.normal, h));
    const mat3 frame = brushed_frame(b);
    return ggx_anisotropic(brushed_alphas(b), b.to_eye * frame, vec3((l * frame).xy, nl), h * frame);
}

// Radiance to the eye for a unit of illuminance from l: the cosine is in it.
vec3 bxdf(Bxdf b, vec3 l) {
    const vec3 h = safe_normalize(b.to_eye + l);
    const float grazing = pow5(1.0 - dot(h, l));
    const float cosine = dot(b.normal, l);
    const float nl = max(cosine, 0.0);
    vec3 sum = nl * (b.diffuse / pi + mix(b.specular_facing, b.specular_grazing, grazing) * specular_lobe(b, l, h, nl));

    if (has_layer(b.material, layer_sheen) && nl > 0.0)
        sum += nl * b.sheen * sheen(square(b.sheen_roughness), b.nv, nl, dot(b.normal, h));
    if (has_layer(b.material, layer_clearcoat)) {
        const float coat_nl = max(dot(b.coat_normal, l), 0.0);
        sum += coat_nl * b.coat * mix(0.04, 1.0, grazing) *
               ggx(lobe_alpha(b.coat_roughness), dot(b.coat_normal, b.to_eye), coat_nl, dot(b.coat_normal, h));
    }
    if (may_have(layer_diffuse_transmission) && cosine < 0.0) sum -= cosine * b.back_diffuse / pi;
    if (may_have(layer_transmission) && cosine < 0.0) {
        // A thin wall lets through the mirror image of the lobe that it would reflect, with all its bounces.
        const vec3 mirrored = safe_normalize(b.to_eye + reflect(l, b.normal));
        const float alpha = lobe_alpha(b.transmitted_roughness);
        const vec2 albedo = ggx_albedo(alpha, b.nv);
        sum -= cosine * b.transmitted * ggx(alpha, b.nv, -cosine, dot(b.normal, mirrored)) / (albedo.x + albedo.y);
    }
    return sum;
}

// The share of even light that all the lobes return, but for that which glass lets through.
vec3 albedo_of(Bxdf b) {
    return b.diffuse + b.back_diffuse + b.specular_albedo + b.coat_albedo +
           (has_layer(b.material, layer_sheen) ? b.sheen_albedo : vec3(0.0));
}

#endif
