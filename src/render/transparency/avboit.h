// Adaptive voxel-based order-independent transparency (Drobot 2025), with each pixel's outer two layers taken exactly.
#pragma once

#include "render/lighting/lights.h"
#include "render/particles/particles.h"
#include "render/prepass/canvas.h"

namespace lambent {

// Transparent things of a view.
struct Layers {
    std::vector<DrawList> meshes;
    std::vector<Cloud> clouds;
    Vec2 depths{0.0f};          // they all lie between these
    gpu::Rect area;             // and within this
    std::uint32_t variant = 0;  // which side of the glass counts, and whether they are tinted
    Slots slots;                // for telling the sides apart
};

// What resolve.glsl reads.
struct LayerSums {
    Slots slots;
    std::uint32_t variant = 0;
    gpu::Rect area;  // outside it they hold nothing that may be read
};

LayerSums add_avboit(const FrameContext& frame, const View& view, const Lights& lights, const Layers& layers,
                     ImageId depth);
// Lays them over the colour.
void add_composite(const FrameContext& frame, const LayerSums& sums, ImageId color);

}  // namespace lambent
