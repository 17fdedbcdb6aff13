// What the effects that follow the last sample hand on.
#pragma once

#include "graph/frame_graph.h"
#include "lambent/settings.h"
#include "render/base/panorama/background.h"
#include "render/base/records.h"

namespace lambent {

// Light that bloom has spread, with a texel for each 4x4 pixels.
struct Glow {
    ImageId image;
    shader::GlowParams params{};
};

// How presentation will show the light, for an effect that works on what the eye will see.
struct DisplayTransform {
    Tonemap tonemap = Tonemap::neutral;
    Encoding encoding = Encoding::srgb;
    bool is_opaque = false;  // the sky lies behind everything, so alpha counts as 1
};

// The light of a picture: linear, exposed and premultiplied. Its glow and its sky are mixed in by the next pass that
// reads it with post.glsl, which saves passes over the screen.
struct PostImage {
    ImageId light;
    std::optional<Glow> glow;
    Background sky;               // that is still to be put behind it
    bool is_tone_mapped = false;  // so presentation must not do that again

    // For post.glsl.
    Slots slots(FrameGraph& graph, Filter filter = Filter::nearest) const {
        return sky.slots(graph) +
               Slots{{"source", light, Mode::read, {filter, filter}},
                     {"glow", glow ? std::optional(glow->image) : std::nullopt, Mode::read, {}},
                     {"glow_params", graph.upload_value(glow ? glow->params : shader::GlowParams{})}};
    }
    gpu::Constants constants() const { return sky.constants() + gpu::Constants{{"has_glow", glow.has_value()}}; }
};

}  // namespace lambent
