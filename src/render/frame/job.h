// One call to a renderer, for one scene: its plan and its camera, and the frames that it runs.
#pragma once

#include "graph/runner.h"
#include "render/features/channels/channels.h"
#include "render/frame/exposure.h"
#include "render/frame/frame_order.h"

namespace lambent {

// What all the scenes of one renderer share.
struct DeviceContext {
    explicit DeviceContext(std::unique_ptr<gpu::Device> opened)
        : device(std::move(opened)), runner(*device), builds(*device) {}

    std::unique_ptr<gpu::Device> device;
    GraphRunner runner;
    ShaderBuilds builds;
    std::uint64_t build_rounds = 0;  // in which any of those changed
    SkyCache skies;
};

// What is kept of a scene and of its last frame. It is thrown away if a call fails.
struct SceneMemory {
    ChangeCursor cursor;
    std::uint64_t build_rounds = 0;
    std::unique_ptr<SceneCache> cache;
    FrameHistory history;
    Accumulation accumulation;
    Exposure exposure;
    std::optional<LensView> camera;  // for the motion channel
    std::size_t warmed_kinds = 0;    // of the scene, when its pipelines were last made ahead
    int csg_layers = 0;              // that its CSG cuts have turned out to need
    bool lacks_csg_room = false;     // and has said so
    std::optional<std::pair<gpu::Ticket, gpu::BufferRange>> unread_counts;  // of a frame that was left in flight
    Readback counts;
    Readback picture;
    Readback meter;
    Readback incident_meter;
    Readback contents;
    ChannelMemory channels;
};

// Where one frame stands in its piece of the picture.
struct Step {
    View view;
    std::uint32_t sample = 0;
    std::uint32_t noise = 0;
    bool repeats = false;  // the piece has been drawn before
    bool waits = true;     // else it is left in flight
    bool draws_graph = false;
};

class Job {
public:
    // Catches up with the scene, aims the camera and makes the plan. Of the request, it fills in what the options tell.
    // The scene has been updated since the start.
    Job(DeviceContext& device, SceneMemory& kept, Scene& scene, const RenderOptions& given, PictureRequest request,
        double start_ms);

    DeviceContext& context;
    SceneMemory& memory;
    Scene& world;
    const RenderOptions& options;
    Plan plan;
    Viewpoint viewpoint;
    LensView camera;
    AmbientLight ambient;
    Frame frame;

    // Takes in a scene that has only moved on in time.
    void follow_scene();
    // Runs a graph of the scene's uploads and those passes. The exposure is the Frame's.
    gpu::Ticket run(const Step& step, const std::function<void(const FrameInputs&)>& add_passes);
    // Does some work, and notes in the Frame how long it took.
    auto on_host(std::string_view name, const auto& work) {
        const HostPass timed(*this, name);
        return work();
    }

private:
    class HostPass {
    public:
        HostPass(Job& job, std::string_view name);
        HostPass(const HostPass&) = delete;
        HostPass& operator=(const HostPass&) = delete;
        ~HostPass();

    private:
        std::vector<FrameStats::Pass>& passes_;
        std::size_t index_;
        double start_ms_;
    };

    void catch_up(const Settings& settings);
    void note(std::vector<PassTiming> passes);

    double start_ms_;
};

}  // namespace lambent
