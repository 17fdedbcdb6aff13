// Bounced light, kept on surfaces in a pool of surfels (Halén et al. 2021). Each is traced again and again, and takes
// the light of those that its rays reach, so every frame adds a bounce.
#pragma once

#include "render/features/surfels/changes.h"
#include "render/features/surfels/records.h"
#include "render/tracing/transport/hit_lighting.h"

namespace lambent {

// What the surfels are placed from and lit by.
struct SurfelInputs {
    const Tracer& tracer;
    const FrameInfo& frame;
    const View& view;
    const HitLighting& hits;
    Slots surfaces;  // the view's, from StoredLobes
    int max_crossings = 0;
};

class Surfels {
public:
    // Before any view of a frame. A still starts with none.
    SurfelField add_field(FrameGraph& graph, const SceneResources& scene, const FrameInfo& frame, const View& main,
                          const AmbientLight& ambient, const GiSettings& settings);
    // Once the main view's opaque surfaces are drawn: places new surfels on them, and traces those that are due.
    void add_update(FrameGraph& graph, const SurfelInputs& in, SurfelField field, const GiSettings& settings);
    // Since the light last changed.
    std::uint32_t calm_frames() const { return frame_ - disturbed_at_; }

private:
    // Those of the pool's buffers that shading does not read.
    struct Buffers {
        BufferId notes;
        BufferId requests;
    };

    void add_tending(FrameGraph& graph, const SurfelField& field,
                     std::span<const shader::Disturbance> disturbances) const;
    // Returns the list of those that are due to be traced.
    BufferId add_allotting(FrameGraph& graph, const FrameInfo& frame, const SurfelField& field, BufferId claims) const;
    void add_round(FrameGraph& graph, const SurfelInputs& in, const SurfelField& field, float least_share,
                   bool lags) const;

    std::map<std::string_view, Kept<gpu::Buffer>> kept_;
    Buffers buffers_;  // in this frame
    std::uint32_t capacity_ = 0;
    DVec3 origin_{0.0};
    std::uint32_t frame_ = 0;
    std::uint32_t disturbed_at_ = 0;
    bool is_new_ = false;
    LightChanges changes_;
};

// Draws the field's irradiance over the target, or else the surfels themselves.
void add_field_view(FrameGraph& graph, const View& view, const Lighting& lighting, const Slots& surfaces,
                    bool shows_surfels, ImageId target);

}  // namespace lambent
