// glTF's material with its KHR_materials layers, written against the contract.
#ifndef LAMBENT_SHADING_MATERIAL_GLTF_GLSL
#define LAMBENT_SHADING_MATERIAL_GLTF_GLSL

#include "render/shading/material/table.glsl"

vec3 read_normal(MaterialLookup m, uint map, float scale, SurfaceInput i) {
    if (!has_map(m.material, map)) return i.worldNormal;
    return i.tbn * ((read_map(m, map, i).xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0));
}

void read_specular(MaterialLookup m, SurfaceInput i, inout SurfaceOutput o) {
    const vec4 color = read_map(m, map_specular_color, i);
    o.ior = materials[m.material].ior;
    o.specular = materials[m.material].specular * read_map(m, map_specular, i).a;
    o.specularColor = materials[m.material].specular_color * color.rgb;
    if (has_layer(m.material, layer_specular_glossiness)) {
        o.ior = 1e6;  // at which the colour is the reflectance itself
        o.metallic = 0.0;
        o.roughness = 1.0 - (1.0 - materials[m.material].roughness) * color.a;
    }
}

void read_layers(MaterialLookup m, SurfaceInput i, inout SurfaceOutput o) {
    if (may_have(layer_clearcoat)) {
        o.clearcoat = materials[m.material].clearcoat * read_map(m, map_clearcoat, i).r;
        o.clearcoatRoughness = materials[m.material].clearcoat_roughness * read_map(m, map_clearcoat_roughness, i).g;
        o.clearcoatNormal = read_normal(m, map_clearcoat_normal, materials[m.material].clearcoat_normal_scale, i);
    }
    if (may_have(layer_sheen)) {
        o.sheenColor = materials[m.material].sheen_color * read_map(m, map_sheen_color, i).rgb;
        o.sheenRoughness = materials[m.material].sheen_roughness * read_map(m, map_sheen_roughness, i).a;
    }
    if (may_have(layer_transmission))
        o.transmission = materials[m.material].transmission * read_map(m, map_transmission, i).r;
    if (has_layer(m.material, layer_volume)) {
        o.thickness = materials[m.material].thickness * read_map(m, map_thickness, i).g * i.scale;
        o.absorption = materials[m.material].absorption;
        if (may_have(layer_dispersion)) o.dispersion = materials[m.material].dispersion;
    }
    if (may_have(layer_diffuse_transmission)) {
        o.diffuseTransmission = materials[m.material].diffuse_transmission * read_map(m, map_diffuse_transmission, i).a;
        o.diffuseTransmissionColor =
            materials[m.material].diffuse_transmission_color * read_map(m, map_diffuse_transmission_color, i).rgb;
    }
    if (may_have(layer_iridescence)) {
        const vec2 range = materials[m.material].iridescence_thickness;
        o.iridescence = materials[m.material].iridescence * read_map(m, map_iridescence, i).r;
        o.iridescenceIor = materials[m.material].iridescence_ior;
        o.iridescenceThickness = mix(range.x, range.y, read_map(m, map_iridescence_thickness, i).g);
    }
    if (may_have(layer_anisotropy)) {
        const vec3 texel =
            has_map(m.material, map_anisotropy) ? read_map(m, map_anisotropy, i).rgb : vec3(1.0, 0.5, 1.0);
        const vec2 turn = materials[m.material].anisotropy_direction;
        o.anisotropy = materials[m.material].anisotropy * texel.b;
        o.anisotropyDirection = mat2x3(i.tbn) * (mat2(turn, -turn.y, turn.x) * (texel.rg * 2.0 - 1.0));
    }
}

#ifdef GL_FRAGMENT_SHADER
// A cut-out's smaller mipmaps hold the share of their texels that show (see mipmaps.h). This gives the offset to alpha
// that lets the same share of the pixels through (Wyman and McGuire 2017). Each band of depth has its own pattern, so
// that layers of leaves add up.
float cut_out_dither(MaterialLookup m, SurfaceInput i) {
    const vec2 level = level_of_map(materials[m.material].maps[map_base_color], i);
    const float band = float((floatBitsToUint(gl_FragCoord.z) >> 15) * 0x9e3779b9u >> 8) / 16777216.0;
    const float noise = 1.98 * fract(interleaved_gradient(floor(gl_FragCoord.xy)) + band + view.dither) - 0.99;
    const float cutoff = materials[m.material].alpha_cutoff;
    const float room = noise > 0.0 ? cutoff : max(materials[m.material].base_color.a * i.color.a - cutoff, 0.0);
    return level.x > 0.0 ? saturate(level.y + view.texture_bias) * noise * room : 0.0;
}
#endif

void gltf_surface(MaterialLookup m, SurfaceInput i, inout SurfaceOutput o) {
    const vec4 base = materials[m.material].base_color * i.color * read_map(m, map_base_color, i);
    o.albedo = base.rgb;
    o.alpha = base.a;
#ifdef GL_FRAGMENT_SHADER
    if (has_layer(m.material, layer_mask) && has_map(m.material, map_base_color)) o.alpha += cut_out_dither(m, i);
#endif
    o.unlit = has_layer(m.material, layer_unlit);

    const vec3 packed_maps = read_map(m, map_metallic_roughness, i).rgb;
    o.metallic = materials[m.material].metallic * packed_maps.b;
    o.roughness = materials[m.material].roughness * packed_maps.g;
    o.ao = mix(1.0, has_layer(m.material, layer_packed_occlusion) ? packed_maps.r : read_map(m, map_occlusion, i).r,
               materials[m.material].occlusion_strength);
    o.normal = read_normal(m, map_normal, materials[m.material].normal_scale, i);
    o.emissive = materials[m.material].emissive * read_map(m, map_emissive, i).rgb;
    read_specular(m, i, o);
    read_layers(m, i, o);
}

#endif
