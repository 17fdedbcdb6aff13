// A Renderer's work, on any device: it keeps up with the scene, and takes the samples of a picture.
#pragma once

#include "graph/runner.h"
#include "render/frame.h"
#include "render/present/readback.h"
#include "render/taa/taa.h"

namespace lambent {

class DeviceRenderer {
public:
    explicit DeviceRenderer(std::unique_ptr<gpu::Device> device);

    const DeviceInfo& info() const { return device_->capabilities().info; }
    Frame render(Scene& scene, const RenderOptions& options);

private:
    struct Job;

    void catch_up(Job& job);
    // Takes the first sample, more than once if that shows the exposure to be wrong.
    void expose(Job& job);
    // With no sample, it only takes the next face of a probe.
    void draw_frame(Job& job, std::optional<std::uint32_t> sample);
    void add_output(Job& job, const FrameContext& frame, const Canvas& canvas);
    void collect(Job& job) const;

    std::unique_ptr<gpu::Device> device_;
    GraphRunner runner_;
    Blanks blanks_;
    ShaderBuilds builds_;

    // What is kept of the last scene and the last frame.
    struct Memory {
        ChangeCursor cursor;
        std::unique_ptr<GpuScene> scene;
        std::optional<Sky> sky;
        Probes probes;
        FrameHistory history;
        Taa taa;
        double time = 0.0;
        std::optional<float> metered_stops;  // for the next frame in motion
        Kept<gpu::Image> sum;
        Readback picture;
        Readback counts;
        Readback meter;
        Readback face;
    };
    std::unique_ptr<Memory> kept_ = std::make_unique<Memory>();
};

}  // namespace lambent
