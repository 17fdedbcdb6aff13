#pragma once

#include "render/geometry/program.h"
#include "render/view/view.h"

namespace lambent {

// An emitter's particles, ready to be drawn in a view.
struct Cloud {
    const Emitter* emitter = nullptr;
    const PlacedEmitter* placed = nullptr;
    Slots slots;
    Bytes params;
};

// Those in view, from far to near. So, if it sorts, are the particles of each that blends.
std::vector<Cloud> gather_clouds(const FrameContext& frame, const View& view, bool sorts);
// They read the target's depth, and are not tested against it.
void add_cloud(const FrameContext& frame, const Cloud& cloud, RenderTarget target, ImageId depth, Program program);

}  // namespace lambent
