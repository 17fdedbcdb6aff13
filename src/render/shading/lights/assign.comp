#version 460
// A group takes one word of a block's lamps, and each thread finds which slices of its tile they reach. The grid is
// never stored: it follows from the projection.
#include "render/base/compute.glsl"
#include "render/base/view/view.glsl"
#include "render/shading/lights/lights.glsl"

layout(local_size_x = tiles_per_block) in;

layout(set = 2, binding = 0) readonly buffer WordBlock {
    uint block_of_word[];
};
layout(set = 2, binding = 1) writeonly buffer MaskBlock {
    uint cluster_masks[];
};

float depth_of_slice(uint slice) {
    return exp2((slice - lighting.clusters.slice_offset) / lighting.clusters.slice_scale);
}

bool cone_touches(Lamp lamp, vec3 center, float radius) {
    const vec4 cone = -lamp.cone / length(lamp.cone.xyz);  // its axis and the cosine of its rim
    const vec3 offset = center - lamp.position;
    const float along = dot(offset, cone.xyz);
    return cone.w * length(offset - along * cone.xyz) - sqrt(max(1.0 - cone.w * cone.w, 0.0)) * along <= radius;
}

// A bit for each slice. The ray through the tile's middle stands for the tile, against a lamp that is grown
// by as much.
uint slices_reached(Lamp lamp, Ray ray, float tile_radius) {
    const float depth = dot(lamp.sphere.xyz, view.forward);
    const float radius = 1.001 * lamp.sphere.w + tile_radius * pixel_size_at(depth + lamp.sphere.w);
    const vec3 offset = lamp.sphere.xyz - ray.origin;
    const float stretch = dot(ray.direction, ray.direction);
    const float middle = dot(offset, ray.direction) / stretch;
    const vec3 miss = offset - middle * ray.direction;
    const float half_squared = (radius * radius - dot(miss, miss)) / stretch;
    if (half_squared < 0.0) return 0;

    const float near = max(max(middle - sqrt(half_squared), depth - 1.001 * lamp.sphere.w), 0.0);
    const float far = min(middle + sqrt(half_squared), depth + 1.001 * lamp.sphere.w);
    if (near > far) return 0;
    const uint first = uint(slice_at(near));
    const uint last = uint(slice_at(far));
    if (lamp.cone.xyz == vec3(0.0)) return ((2u << last) - 1) & (~0u << first);

    uint reached = 0;
    float from = near;
    for (uint slice = first; slice <= last; ++slice) {
        const float to = slice == last ? far : depth_of_slice(slice + 1);
        const float reach = 0.501 * (to - from) * sqrt(stretch) + tile_radius * pixel_size_at(to);
        if (cone_touches(lamp, ray.origin + 0.5 * (from + to) * ray.direction, reach)) reached |= 1u << slice;
        from = to;
    }
    return reached;
}

void main() {
    const uint word = group_index();
    if (word >= lighting.clusters.word_count) return;
    const uint index = block_of_word[word];
    const ClusterBlock block = cluster_blocks[index];
    const uint tile = gl_LocalInvocationID.x;
    const uvec2 place =
        (uvec2(index % lighting.clusters.block_columns, index / lighting.clusters.block_columns) << block_shift) +
        uvec2(tile & ((1u << block_shift) - 1), tile >> block_shift);
    const float side = float(1u << lighting.clusters.tile_shift);
    const Ray ray = ray_through((place + 0.5) * side);

    uint masks[slice_count];
    for (uint slice = 0; slice < slice_count; ++slice) masks[slice] = 0;
    for (uint bit = 0; bit < 32; ++bit) {
        const uint lamp = block_lamps[32 * word + bit];
        if (lamp == no_lamp) break;
        const uint reached = slices_reached(lamps[lamp], ray, sqrt(0.5) * side);
        for (uint slice = 0; slice < slice_count; ++slice) masks[slice] |= (reached >> slice & 1u) << bit;
    }
    for (uint slice = 0; slice < slice_count; ++slice)
        cluster_masks[first_mask(block, tile, slice) + word - block.first_word] = masks[slice];
}
