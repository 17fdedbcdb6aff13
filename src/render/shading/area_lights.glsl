// How the built-in surface answers an area light, with no sampling. Each lobe is taken for a cosine lobe that has been
// squeezed (Heitz et al. 2016), so the share of it that the light fills is a polygon's form factor. GGX's slopes are
// spread just as such a lobe's are, which gives the squeeze with no table.
#ifndef LAMBENT_SHADING_AREA_LIGHTS_GLSL
#define LAMBENT_SHADING_AREA_LIGHTS_GLSL

#include "render/shading/lights/light.glsl"
#include "render/shading/material/bxdf.glsl"

// Lambert's term for the edge between two unit directions.
float edge_term(vec3 from, vec3 to) {
    const vec3 axis = cross(from, to);
    return atan(length(axis), dot(from, to)) * safe_normalize(axis).z;
}

// The share of a cosine lobe about +Z that the light fills. A disc is an octagon of its area.
float form_factor(IncidentLight light, mat3 lobe_from_relative) {
    const mat3 face =
        lobe_from_relative * mat3(light.half_axes[0], light.half_axes[1], light.distance * light.direction);
    const bool is_disc = light.shape == shape_disc;
    const mat2 turn = is_disc ? sqrt(0.5) * mat2(1.0, 1.0, -1.0, 1.0) : mat2(0.0, 1.0, -1.0, 0.0);
    vec2 corner = is_disc ? vec2(1.05391, 0.0) : vec2(1.0);
    vec3 from = face * vec3(corner, 1.0);
    // Where its outline goes below the horizon, and comes back.
    vec3 sets = vec3(1.0, 0.0, 0.0);
    vec3 rises = sets;
    float sum = 0.0;
    for (uint i = 0; i < (is_disc ? 8 : 4); ++i) {
        corner = turn * corner;
        const vec3 to = face * vec3(corner, 1.0);
        const vec3 level = safe_normalize(abs(to.z) * from + abs(from.z) * to);
        if (from.z > 0.0 && to.z <= 0.0) sets = level;
        if (from.z <= 0.0 && to.z > 0.0) rises = level;
        if (max(from.z, to.z) > 0.0)
            sum += edge_term(from.z > 0.0 ? safe_normalize(from) : level, to.z > 0.0 ? safe_normalize(to) : level);
        from = to;
    }
    return abs(sum + edge_term(sets, rises)) / (2.0 * pi);
}

// Takes the reflection of a GGX lobe to a cosine lobe. `alphas` are along the tangent and across it.
mat3 unsqueeze(vec3 normal, vec3 tangent, vec2 alphas, vec3 to_eye) {
    const float alpha = 0.5 * (alphas.x + alphas.y);
    const vec3 mirrored = reflect(-to_eye, normal);
    const vec3 axis = normalize(mix(normal, mirrored, (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
    // A facet's tilt turns the reflection twice as far, but less so out of the plane of a slanting ray.
    const vec3 bitangent = cross(normal, tangent);
    const mat2x3 turns = mat2x3(dot(to_eye, tangent) * normal + dot(to_eye, normal) * tangent,
                                dot(to_eye, bitangent) * normal + dot(to_eye, normal) * bitangent);
    // The roughest lobe is the cosine's own.
    const vec2 widths = 2.0 * alphas * inversesqrt(1.0 + 3.0 * alphas * alphas);
    mat3 lobe;
    for (uint i = 0; i < 2; ++i) {
        const vec3 way = mix(turns[i], i == 0 ? tangent : bitangent, alpha);
        lobe[i] = widths[i] * (way - axis * dot(axis, way));
    }
    lobe[2] = axis;
    return transpose(cofactor(lobe));  // its inverse, but for a scale
}

// Radiance to the eye.
vec3 area_response(Bxdf b, IncidentLight light) {
    const mat3 frame = frame_about(b.normal);
    const mat3 mirror = mat3(1.0) - 2.0 * outerProduct(b.normal, b.normal);
    const bool is_brushed = has_layer(b.material, layer_anisotropy) && b.tangent != vec3(0.0);
    const mat3 specular = unsqueeze(b.normal, is_brushed ? b.tangent : frame[0],
                                    is_brushed ? brushed_alphas(b) : vec2(lobe_alpha(b.roughness)), b.to_eye);
    const float front = form_factor(light, transpose(frame));
    // A lobe's skirt reaches below the horizon, where no light comes from.
    vec3 sum = b.diffuse * front + (front > 0.0 ? b.specular_albedo * form_factor(light, specular) : vec3(0.0));
    if (has_layer(b.material, layer_sheen)) sum += b.sheen_albedo * front;
    if (has_layer(b.material, layer_clearcoat) && front > 0.0) {
        sum += b.coat_albedo * form_factor(light, unsqueeze(b.coat_normal, frame_about(b.coat_normal)[0],
                                                            vec2(lobe_alpha(b.coat_roughness)), b.to_eye));
    }
    if (has_layer(b.material, layer_diffuse_transmission))
        sum += b.back_diffuse * form_factor(light, -transpose(frame));
    if (has_layer(b.material, layer_transmission)) {
        sum += b.transmitted *
               form_factor(light,
                           unsqueeze(b.normal, frame[0], vec2(lobe_alpha(b.transmitted_roughness)), b.to_eye) * mirror);
    }
    return light.nits_per_lux * light.illuminance * sum;
}

#endif
