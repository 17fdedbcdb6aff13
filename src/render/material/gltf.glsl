// glTF's material with its KHR_materials layers, written against the contract.

vec3 read_normal(uint map, float scale, SurfaceInput i) {
    if (!has_map(map)) return i.worldNormal;
    return i.tbn * ((read_map(map, i).xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0));
}

void read_specular(SurfaceInput i, inout SurfaceOutput o) {
    const vec4 color = read_map(map_specular_color, i);
    o.ior = own_material.ior;
    o.specular = own_material.specular * read_map(map_specular, i).a;
    o.specularColor = own_material.specular_color * color.rgb;
    if (has_layer(layer_specular_glossiness)) {
        o.ior = 1e6;  // at which the colour is the reflectance itself
        o.metallic = 0.0;
        o.roughness = 1.0 - (1.0 - own_material.roughness) * color.a;
    }
}

void read_layers(SurfaceInput i, inout SurfaceOutput o) {
    if (may_have(layer_clearcoat)) {
        o.clearcoat = own_material.clearcoat * read_map(map_clearcoat, i).r;
        o.clearcoatRoughness = own_material.clearcoat_roughness * read_map(map_clearcoat_roughness, i).g;
        o.clearcoatNormal = read_normal(map_clearcoat_normal, own_material.clearcoat_normal_scale, i);
    }
    if (may_have(layer_sheen)) {
        o.sheenColor = own_material.sheen_color * read_map(map_sheen_color, i).rgb;
        o.sheenRoughness = own_material.sheen_roughness * read_map(map_sheen_roughness, i).a;
    }
    if (may_have(layer_transmission)) o.transmission = own_material.transmission * read_map(map_transmission, i).r;
    if (has_layer(layer_volume)) {
        o.thickness = own_material.thickness * read_map(map_thickness, i).g * i.scale;
        o.absorption = own_material.absorption;
        if (may_have(layer_dispersion)) o.dispersion = own_material.dispersion;
    }
    if (may_have(layer_diffuse_transmission)) {
        o.diffuseTransmission = own_material.diffuse_transmission * read_map(map_diffuse_transmission, i).a;
        o.diffuseTransmissionColor =
            own_material.diffuse_transmission_color * read_map(map_diffuse_transmission_color, i).rgb;
    }
    if (may_have(layer_iridescence)) {
        const vec2 range = own_material.iridescence_thickness;
        o.iridescence = own_material.iridescence * read_map(map_iridescence, i).r;
        o.iridescenceIor = own_material.iridescence_ior;
        o.iridescenceThickness = mix(range.x, range.y, read_map(map_iridescence_thickness, i).g);
    }
    if (may_have(layer_anisotropy)) {
        const vec3 texel = has_map(map_anisotropy) ? read_map(map_anisotropy, i).rgb : vec3(1.0, 0.5, 1.0);
        const vec2 turn = own_material.anisotropy_direction;
        o.anisotropy = own_material.anisotropy * texel.b;
        o.anisotropyDirection = mat2x3(i.tbn) * (mat2(turn, -turn.y, turn.x) * (texel.rg * 2.0 - 1.0));
    }
}

#ifdef GL_FRAGMENT_SHADER
// A cut-out's smaller mipmaps hold the share of their texels that show (see mipmaps.h). This gives the offset to alpha
// that lets the same share of the pixels through (Wyman and McGuire 2017). Each band of depth has its own pattern, so
// that layers of leaves add up.
float cut_out_dither(SurfaceInput i) {
    const Map slot = own_material.maps[map_base_color];
    const vec2 level = lanes_share_material ? textureQueryLod(textures[slot.index], uv_of(slot, i))
                                            : textureQueryLod(textures[nonuniformEXT(slot.index)], uv_of(slot, i));
    const float band = float((floatBitsToUint(gl_FragCoord.z) >> 15) * 0x9e3779b9u >> 8) / 16777216.0;
    const float noise = 1.98 * fract(interleaved_gradient(floor(gl_FragCoord.xy)) + band + view.dither) - 0.99;
    const float cutoff = own_material.alpha_cutoff;
    const float room = noise > 0.0 ? cutoff : max(own_material.base_color.a * i.color.a - cutoff, 0.0);
    return level.x > 0.0 ? saturate(level.y + view.texture_bias) * noise * room : 0.0;
}
#endif

void DefaultSurface(SurfaceInput i, inout SurfaceOutput o) {
    const vec4 base = own_material.base_color * i.color * read_map(map_base_color, i);
    o.albedo = base.rgb;
    o.alpha = base.a;
#ifdef GL_FRAGMENT_SHADER
    if (has_layer(layer_mask) && has_map(map_base_color)) o.alpha += cut_out_dither(i);
#endif
    o.unlit = has_layer(layer_unlit);

    const vec3 packed_maps = read_map(map_metallic_roughness, i).rgb;
    o.metallic = own_material.metallic * packed_maps.b;
    o.roughness = own_material.roughness * packed_maps.g;
    o.ao = mix(1.0, has_layer(layer_packed_occlusion) ? packed_maps.r : read_map(map_occlusion, i).r,
               own_material.occlusion_strength);
    o.normal = read_normal(map_normal, own_material.normal_scale, i);
    o.emissive = own_material.emissive * read_map(map_emissive, i).rgb;
    read_specular(i, o);
    read_layers(i, o);
}
