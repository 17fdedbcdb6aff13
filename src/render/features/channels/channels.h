#pragma once

#include "render/base/readback.h"
#include "render/base/view/lens.h"
#include "render/features/channels/records.h"
#include "render/tracing/tracer.h"

namespace lambent {

// Fills the channels of one picture, a band of rows to a frame, so that the device's memory does not grow with it.
class ChannelTaker {
public:
    ChannelTaker(const Scene& world, const GpuScene& scene, const LensView& camera, const LensView& past,
                 std::span<const Channel> wanted);

    bool is_done() const { return row_ == camera_.view.size.height; }
    void add_band(FrameGraph& graph, const Tracer& tracer, bool culls_back_faces, Readback& readback) const;
    // Once that frame has run.
    void take_band(const Readback& readback);

    Channels channels;

private:
    void number(const Scene& world, const GpuScene& scene);
    Size band() const;

    LensView camera_;
    LensView past_;
    std::uint32_t row_ = 0;
    std::vector<std::uint32_t> id_of_slot_;
    std::vector<std::uint32_t> id_of_material_;
};

}  // namespace lambent
