#pragma once

#include "render/ground/ground.h"
#include "render/indirect/indirect.h"
#include "render/shadows/traced_shadows.h"

namespace lambent {

// What a view keeps from one frame for the next.
struct ViewHistory {
    OcclusionHistory occlusion;
    OcclusionHistory overview;
    GroundHistory ground;
    ShadowHistory shadows;
    IndirectHistory indirect;
    TracedShadowHistory traced_shadows;
    Denoiser caustics;
    std::vector<ViewHistory> mirrors;
};

struct FrameHistory {
    ViewHistory main;
    ViewHistory capture;
    std::map<Entity, ViewHistory> textures;
    LampShadowHistory lamp_shadows;
};

struct FrameViews {
    View main;
    bool draws_main = true;
    std::vector<View> capture;  // a probe's faces still to come; the frame draws the first
};

// Each is linear, exposed and premultiplied. Its alpha is what meshes and fog cover.
struct FrameImages {
    std::optional<Canvas> main;
    std::optional<ImageId> face;
};

FrameImages render_frame(const FrameContext& frame, const FrameViews& views, const Sky* sky, const Probes& probes,
                         FrameHistory& history);

}  // namespace lambent
