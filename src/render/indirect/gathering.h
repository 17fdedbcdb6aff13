#pragma once

#include "render/indirect/records.h"
#include "render/lighting/lights.h"
#include "render/prepass/canvas.h"
#include "render/reference/sources.h"

namespace lambent {

// What the passes that start with incoming.glsl have in common, in one frame.
struct Gathering {
    Gathering(const FrameContext& own_frame, const View& own_view, const Lights& own_lights, const Surroundings& around,
              LightSources& tables);

    const FrameContext& frame;
    const View& view;
    const Lights& lights;
    shader::GatherParams params;

    void add(ComputePass pass) const;

private:
    Slots slots_;
    bool has_glows_ = false;
};

// What lobes.glsl reads.
inline Slots lobe_slots(const Canvas& canvas, ImageId lobes) {
    return {{"depth", canvas.depth}, {"diffusers", canvas.diffusers}, {"lobes", lobes}};
}

}  // namespace lambent
