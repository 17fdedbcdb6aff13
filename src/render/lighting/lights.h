#pragma once

#include "render/shadows/sun_shadows.h"
#include "render/sky/sky.h"

namespace lambent {

// What shade() reads.
struct Lights {
    Slots slots;
    std::uint32_t sources = 0;  // the source_ bits
};

Lights gather_lights(const FrameContext& frame, const View& view, const Sky* sky, const SunShadows& shadows);

}  // namespace lambent
