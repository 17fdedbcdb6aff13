// The scene's materials and textures, and the one that is being shaded.
#include "render/material/records.h"

layout(constant_id = 1) const uint possible_maps = 0;
layout(constant_id = 2) const uint possible_layers = 0;
// Whether the invocations that run together always share a material. A CPU then reads it once, not once for each.
layout(constant_id = 3) const bool lanes_share_material = false;

layout(set = 0, binding = 6) readonly buffer MaterialBlock {
    Material materials[];
};
layout(set = 1, binding = 0) uniform sampler2D textures[];

uint material_index;
#define own_material materials[material_index]

bool may_have(uint layer) {
    return has(possible_layers, layer);
}

bool has_layer(uint layer) {
    return may_have(layer) && has(own_material.layers, layer);
}

bool has_map(uint map) {
    return has(possible_maps, 1u << map) && has(own_material.map_bits, 1u << map);
}

vec2 uv_of(Map slot, SurfaceInput i) {
    return slot.transform * vec3(may_have(layer_second_uvs) && slot.uv_set == 1 ? i.uv1 : i.uv, 1.0);
}

// White where the material has no such map.
vec4 read_map(uint map, SurfaceInput i) {
    if (!has_map(map)) return vec4(1.0);
    const Map slot = own_material.maps[map];
    const vec2 uv = uv_of(slot, i);
#ifdef GL_FRAGMENT_SHADER
    if (lanes_share_material) return texture(textures[slot.index], uv, view.texture_bias);
    const float bias = view.texture_bias;
#else
    // A cone knows nothing of the map's own scale.
    const float bias =
        uv_footprint == 0.0 ? 0.0 : view.texture_bias + 0.5 * log2(abs(determinant(mat2(slot.transform))));
#endif
    return texture(textures[nonuniformEXT(slot.index)], uv, bias);
}
