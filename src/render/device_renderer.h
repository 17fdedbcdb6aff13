// A Renderer's work, on any device: it keeps up with the scene, and takes the samples of a picture.
#pragma once

#include "graph/display.h"
#include "graph/runner.h"
#include "render/channels/channels.h"
#include "render/frame.h"
#include "render/present/readback.h"
#include "render/rays/ray_scene.h"
#include "render/reference/path_tracer.h"
#include "render/taa/taa.h"

namespace lambent {

class DeviceRenderer {
public:
    explicit DeviceRenderer(std::unique_ptr<gpu::Device> device);

    const DeviceInfo& info() const { return device_->capabilities().info; }
    gpu::Device& device() const { return *device_; }
    // A display takes the picture in the Frame's place. It may then still be in flight when this returns.
    Frame render(Scene& scene, const RenderOptions& options, Display* display = nullptr);

    // Runs passes of the caller's own over the scene, as the options would have it seen.
    void run_passes(Scene& scene, const RenderOptions& options,
                    const std::function<void(const FrameContext&, const View&)>& add_passes);

    struct Cast {
        std::vector<shader::CastResult> results;
        FrameStats stats;
    };
    // Asks one of the cast_ questions of rays whose origins are relative to a point.
    Cast cast(Scene& scene, const DVec3& point, std::span<const shader::CastRay> rays, std::uint32_t question);

private:
    struct Job;

    // Catches up with the scene and does the work. If that fails, nothing on the device is trusted any more.
    void run(Job& job, const std::function<void()>& work);
    // Adds the uploads that every graph starts with.
    FrameContext begin_frame(Job& job, FrameGraph& graph, std::uint32_t sample);
    void catch_up(Job& job);
    // Does the work for a job, and for another in its place for as long as cuts run out of room.
    Frame draw(Scene& scene, const RenderOptions& options, const Settings& settings,
               const std::function<void(Job&)>& work);
    // The pictures of the scenes that are laid over this one.
    std::vector<Image> draw_layers(Scene& scene, const RenderOptions& options);
    void draw_picture(Job& job);
    // Of a tiled picture: meters it, and keeps its light for bloom.
    void draw_preview(Job& job);
    // Takes the samples that follow the first.
    void refine(Job& job);
    // Takes the first sample, more than once if that shows the exposure to be wrong.
    void expose(Job& job);
    std::vector<View> faces_to_capture(const Job& job) const;
    // With no sample, it only takes the next face of a probe.
    void draw_frame(Job& job, std::optional<std::uint32_t> sample);
    void add_raster_sample(Job& job, const FrameContext& frame, const Canvas& canvas);
    void add_path_round(Job& job, const FrameContext& frame);
    void add_meter(Job& job, const FrameContext& frame, ImageId light, std::optional<BufferId> incident_light);
    void add_picture(Job& job, const FrameContext& frame, ImageId light);
    void take_channels(Job& job);
    void collect_picture(Job& job) const;
    void collect_counts(Job& job) const;

    std::unique_ptr<gpu::Device> device_;
    GraphRunner runner_;
    Blanks blanks_;
    ShaderBuilds builds_;
    std::uint64_t build_rounds_ = 0;  // in which any of those changed
    SkyCache skies_;
    int csg_layers_ = 0;  // that the scene's cuts have turned out to need

    // What is kept of the last scene and the last frame.
    struct Memory {
        ChangeCursor cursor;
        std::uint64_t build_rounds = 0;
        std::unique_ptr<GpuScene> scene;
        std::unique_ptr<RayScene> rays;
        Probes probes;
        FrameHistory history;
        Taa taa;
        PathTracer paths;
        double time = 0.0;
        std::optional<float> metered_stops;  // for the next frame in motion
        bool is_in_doubt = false;            // it is out of range, so the light that arrives must be metered
        bool has_counts = false;             // of a frame that was left in flight
        bool lacks_room = false;             // for its cuts, and has said so
        std::optional<LensView> camera;
        Kept<gpu::Image> sum;
        Kept<gpu::Image> preview;
        Readback picture;
        Readback counts;
        Readback meter;
        Readback incident_meter;
        Readback contents;
        Readback face;
    };
    std::unique_ptr<Memory> kept_ = std::make_unique<Memory>();
    std::vector<std::unique_ptr<Memory>> kept_layers_;
};

}  // namespace lambent
