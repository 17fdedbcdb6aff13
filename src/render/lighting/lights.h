#pragma once

#include "render/lighting/lamps.h"
#include "render/lighting/records.h"
#include "render/probes/probes.h"
#include "render/shadows/lamp_shadows.h"
#include "render/shadows/sun_shadows.h"
#include "render/sky/sky.h"
#include "render/surfels/field.h"

namespace lambent {

// The light that all views of a frame share.
struct Surroundings {
    const Sky* sky = nullptr;
    const Probes& probes;
    LampShadows lamp_shadows;
    SurfelField field;
};

// What shade() reads.
struct Lights {
    Slots slots;
    std::uint32_t sources = 0;  // the source_ bits
    bool has_ambient = false;   // any light that occlusion darkens
};

gpu::BufferRange upload_lamps(const FrameContext& frame, std::span<const VisibleLamp> lamps,
                              const LampShadows& shadows);

Lights add_lights(const FrameContext& frame, const View& view, const Surroundings& around,
                  const SunShadows& sun_shadows, const Slots& mirrors);

}  // namespace lambent
