// From clouds on the device to a picture of them: projection, a sort by depth, a sort into bins, and blending.
#pragma once

#include "render/base/view/view.h"
#include "render/features/splats/records.h"

namespace lambent {

// One buffer of a cloud, and the copies of it that may be in view.
struct SplatPiece {
    BufferId words;
    std::uint32_t count = 0;
    std::uint32_t stride = 0;
    std::uint32_t degree = 0;
    std::uint32_t traits = 0;
    gpu::BufferRange copies;
    std::uint32_t copy_count = 0;
};

// As blend.glsl describes them.
struct BlendedSplats {
    ImageId colors;
    ImageId surfaces;
    bool has_discs = false;
};

// Those that lie behind the depth, if there is one, are left out.
BlendedSplats add_splat_blending(FrameGraph& graph, const View& view, std::span<const SplatPiece> pieces,
                                 std::optional<ImageId> depth);

}  // namespace lambent
