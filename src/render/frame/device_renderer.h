// A Renderer's work, on any device. A window and the editor use it directly.
#pragma once

#include "render/frame/scene_layers.h"

namespace lambent {

class DeviceRenderer {
public:
    explicit DeviceRenderer(std::unique_ptr<gpu::Device> device) : context_(std::move(device)), main_(context_) {}

    const DeviceInfo& info() const { return device().capabilities().info; }
    gpu::Device& device() const { return *context_.device; }

    // A display takes the picture in the Frame's place. It may then still be in flight when this returns.
    Frame render(Scene& scene, const RenderOptions& options, Display* display = nullptr, Completion* later = nullptr);
    // Runs passes of the caller's own over the scene. Their view is the whole picture, with no jitter and no
    // distortion.
    FrameStats run_passes(Scene& scene, const RenderOptions& options,
                          const std::function<void(const FrameInputs&)>& add_passes);

    // Runs a graph that has nothing of the scene, even between the samples of a render.
    void run(FrameGraph& graph) { context_.runner.run(graph); }

    Pick pick(Scene& scene, const Vec2& pixel, const RenderOptions& options);
    std::vector<SceneHit> cast(Scene& scene, std::span<const SceneRay> rays);

    struct Cast {
        std::vector<shader::CastResult> results;
        std::vector<SlotOwner> owners;  // of what cast_surface has hit
        FrameStats stats;
    };
    // Asks one of the cast_ questions of rays whose origins are relative to a point.
    Cast cast(Scene& scene, const DVec3& point, std::span<const shader::CastRay> rays, std::uint32_t question);

private:
    DeviceContext context_;
    SceneRenderer main_;
    SceneLayers layers_;
};

}  // namespace lambent
