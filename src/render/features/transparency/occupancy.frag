#version 460
// Notes the depths at which there is anything.
#include "render/features/transparency/layer.glsl"

layout(set = 2, binding = 6) writeonly buffer OccupancyBlock {
    uint occupancy[];  // by virtual slice
};

void main() {
    const Layer layer = run_sheer_layer();
    if (layer.alpha > 0.0) occupancy[whole_slice(virtual_slice(layer.hit.depth))] = 1;
}
