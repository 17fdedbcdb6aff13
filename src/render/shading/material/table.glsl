// The scene's materials and textures.
#ifndef LAMBENT_SHADING_MATERIAL_TABLE_GLSL
#define LAMBENT_SHADING_MATERIAL_TABLE_GLSL

#include "render/base/view/view.glsl"
#include "render/scene/material_records.h"
#include "render/shading/material/contract.glsl"
#include "render/shading/material/textures.glsl"

layout(constant_id = 101) const uint possible_maps = 0;
layout(constant_id = 102) const uint possible_layers = 0;
// Whether the invocations that run together always share a material. A CPU then reads it once, not once for each.
layout(constant_id = 103) const bool lanes_share_material = false;

layout(set = 0, binding = 6) readonly buffer MaterialBlock {
    Material materials[];
};

bool may_have(uint layer) {
    return has(possible_layers, layer);
}

bool has_layer(uint material, uint layer) {
    return may_have(layer) && has(materials[material].layers, layer);
}

bool has_map(uint material, uint map) {
    return has(possible_maps, 1u << map) && has(materials[material].map_bits, 1u << map);
}

bool reads_second_uvs(Map slot) {
    return may_have(layer_second_uvs) && slot.uv_set == 1;
}

vec2 uv_of(Map slot, SurfaceInput i) {
    return slot.transform * vec3(reads_second_uvs(slot) ? i.uv1 : i.uv, 1.0);
}

// A material, as one fragment or one ray's hit reads it.
struct MaterialLookup {
    uint material;
    float uv_footprint;  // how wide a ray's cone is at the hit, in UVs; a fragment has derivatives instead
};

vec4 texture_over_cone(TableTexture image, vec2 uv, float uv_footprint, float bias) {
    if (uv_footprint == 0.0) return textureLod(image, uv, max(bias, 0.0));
    const vec2 texels = uv_footprint * textureSize(image, 0);
    return textureLod(image, uv, 0.5 * log2(texels.x * texels.y) + bias);
}

#ifdef GL_FRAGMENT_SHADER
// A map's texel for this fragment, and the level that it is from, as textureQueryLod gives that.
#ifdef LACKS_TEXTURE_ARRAY
// Mesa 22's llvmpipe reads zeros from a buffer in the invocations that only help to take derivatives. So these are
// taken before the map's transform.
mat2 uv_steps_of(Map slot, SurfaceInput i) {
    const vec4 across = dFdx(vec4(i.uv, i.uv1));
    const vec4 down = dFdy(vec4(i.uv, i.uv1));
    return mat2(slot.transform) * (reads_second_uvs(slot) ? mat2(across.zw, down.zw) : mat2(across.xy, down.xy));
}

vec4 sample_map(Map slot, SurfaceInput i) {
    const mat2 steps = uv_steps_of(slot, i);
    return filter_over(texture_at(slot.index), uv_of(slot, i), steps[0], steps[1], view.texture_bias, ivec2(0));
}

vec2 level_of_map(Map slot, SurfaceInput i) {
    const mat2 steps = uv_steps_of(slot, i);
    return level_over(texture_at(slot.index), steps[0], steps[1]);
}
#else
vec4 sample_map(Map slot, SurfaceInput i) {
    const vec2 uv = uv_of(slot, i);
    if (lanes_share_material) return texture(shared_texture_at(slot.index), uv, view.texture_bias);
    return texture(texture_at(slot.index), uv, view.texture_bias);
}

vec2 level_of_map(Map slot, SurfaceInput i) {
    return lanes_share_material ? textureQueryLod(shared_texture_at(slot.index), uv_of(slot, i))
                                : textureQueryLod(texture_at(slot.index), uv_of(slot, i));
}
#endif
#endif

// White where the material has no such map.
vec4 read_map(MaterialLookup m, uint map, SurfaceInput i) {
    if (!has_map(m.material, map)) return vec4(1.0);
    const Map slot = materials[m.material].maps[map];
#ifdef GL_FRAGMENT_SHADER
    return sample_map(slot, i);
#else
    // A cone knows nothing of the map's own scale.
    const float bias =
        m.uv_footprint == 0.0 ? 0.0 : view.texture_bias + 0.5 * log2(abs(determinant(mat2(slot.transform))));
    return texture_over_cone(texture_at(slot.index), uv_of(slot, i), m.uv_footprint, bias);
#endif
}

#endif
