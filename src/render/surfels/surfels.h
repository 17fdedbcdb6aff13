// Bounced light, kept on surfaces in a pool of surfels (Halén et al. 2021). Each is traced again and again, and takes
// the light of those that its rays reach, so every frame adds a bounce.
#pragma once

#include "render/indirect/gathering.h"
#include "render/surfels/changes.h"

namespace lambent {

class Surfels {
public:
    // Before any view of a frame. A still starts with none.
    SurfelField begin_frame(const FrameContext& frame, const View& main, const Sky* sky);
    // Once the main view's opaque surfaces are drawn.
    void add_update(const Gathering& gathering, SurfelField field, const Canvas& canvas);
    // Since the light last changed.
    std::uint32_t calm_frames() const { return frame_ - disturbed_at_; }

private:
    void add_tending(const FrameContext& frame, const Slots& field,
                     std::span<const shader::Disturbance> disturbances) const;
    void add_round(const Gathering& gathering, const SurfelField& field, const Canvas& canvas, float least_share) const;

    std::map<std::string_view, Kept<gpu::Buffer>> buffers_;
    Slots imported_;  // in this frame
    std::uint32_t capacity_ = 0;
    DVec3 origin_{0.0};
    std::uint32_t frame_ = 0;
    std::uint32_t disturbed_at_ = 0;
    bool is_new_ = false;
    LightChanges changes_;
};

// Replaces the picture with one of the views of the field.
void add_field_view(const Gathering& gathering, const Canvas& canvas);

}  // namespace lambent
