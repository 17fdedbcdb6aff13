// Decals change a surface before it is lit, so every kind of pass and of ray sees the same ones.
#ifndef LAMBENT_SHADING_MATERIAL_DECALS_GLSL
#define LAMBENT_SHADING_MATERIAL_DECALS_GLSL

#include "render/shading/material/table.glsl"

layout(set = 3, binding = 13) readonly buffer DecalBlock {
    DecalNode decals[];
};

// Neighbouring fragments meet different decals, so there are no derivatives.
vec4 read_decal_map(MaterialLookup m, uint map, vec2 uv) {
    if (!has(materials[m.material].map_bits, 1u << map)) return vec4(1.0);
    const Map slot = materials[m.material].maps[map];
    const float bias = view.texture_bias + 0.5 * log2(abs(determinant(mat2(slot.transform))));
    return texture_over_cone(texture_at(slot.index), slot.transform * vec3(uv, 1.0), m.uv_footprint, bias);
}

void lay_decal(DecalNode decal, vec3 offset, Hit hit, inout SurfaceOutput o) {
    const vec3 inside = decal.box_from_world * offset;
    const mat3 rows = transpose(decal.box_from_world);
    const float cosine = dot(hit.smooth_normal, normalize(rows[1]));
    if (max_of(abs(inside)) > 0.5 || cosine < decal.least_cosine) return;

    const float pixel = pixel_size_at(length(hit.position));
    const MaterialLookup m = MaterialLookup(decal.material, pixel * sqrt(length(rows[0]) * length(rows[2])));
    const vec2 uv = inside.xz + 0.5;
    const vec4 base = materials[m.material].base_color * read_decal_map(m, map_base_color, uv);
    // It fades towards the box's top and bottom, and towards the steepest angle.
    const float share = saturate(base.a) * saturate(10.0 - 20.0 * abs(inside.y)) *
                        saturate((cosine - decal.least_cosine) / min(0.1, 0.5 - 0.5 * decal.least_cosine));
    const vec3 packed_maps = read_decal_map(m, map_metallic_roughness, uv).rgb;
    o.albedo = mix(o.albedo, base.rgb, share);
    o.metallic = mix(o.metallic, materials[m.material].metallic * packed_maps.b, share);
    o.roughness = mix(o.roughness, materials[m.material].roughness * packed_maps.g, share);
    o.emissive = mix(o.emissive, materials[m.material].emissive * read_decal_map(m, map_emissive, uv).rgb, share);
    o.transmission *= 1.0 - share;
    if (!has(materials[m.material].map_bits, 1u << map_normal)) return;
    const vec3 bump = read_decal_map(m, map_normal, uv).xyz * 2.0 - 1.0;
    const vec3 tilt = materials[m.material].normal_scale * (bump.x * normalize(rows[0]) - bump.y * normalize(rows[2]));
    o.normal = mix(o.normal, tilt + bump.z * hit.smooth_normal, share);
}

void lay_decals(Hit hit, inout SurfaceOutput o) {
    const uint count = decals[0].next;
    for (uint node = 0; node < count;) {
        precise const vec3 center =
            (decals[node].center_high - view.origin_high) + (decals[node].center_low - view.origin_low);
        const vec3 offset = hit.position - center;
        const bool is_near = dot(offset, offset) <= square(decals[node].radius);
        const uint next = decals[node].next;
        if (is_near && next == node + 1) lay_decal(decals[node], offset, hit, o);
        node = is_near ? node + 1 : next;
    }
}

#endif
