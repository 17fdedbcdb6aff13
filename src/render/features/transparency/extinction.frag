#version 460
// Adds each layer to its voxel. Fixed point makes the sum the same in any order.
#include "render/features/transparency/layer.glsl"

layout(set = 2, binding = 6) readonly buffer WarpBlock {
    uint warp[];
};
layout(set = 2, binding = 7) buffer ExtinctionBlock {
    uint extinction[];  // one volume, or one for each colour
};

void main() {
    const Layer layer = run_sheer_layer();
    if (layer.alpha == 0.0) return;
    const uvec3 amount = whole(0.5 - extinction_scale * log(1.0 - opacity_of(layer)));
    const uint slice = warp[whole_slice(virtual_slice(layer.hit.depth))];
    for (uint channel = 0; channel < (has(variant, variant_tinted) ? 3 : 1); ++channel)
        atomicAdd(extinction[voxel_at(whole(gl_FragCoord.xy), channel * volume.slices + slice)], amount[channel]);
}
