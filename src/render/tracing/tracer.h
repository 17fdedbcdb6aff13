// Passes that trace rays.
#pragma once

#include "render/base/records.h"
#include "render/tracing/ray_scene.h"

namespace lambent {

// The work of a pass that has an invocation for each pixel. Each runs a loop of so many steps.
struct TiledWork {
    Size size;
    std::uint32_t steps = 1;
    std::uint32_t rays_in_a_step = 1;
};

// What a pass needs to trace the scene, in one frame. The first that does brings the ray scene up to date.
class Tracer {
public:
    Tracer(const SceneResources& resources, const CutterTable& cutters, RayScene& rays, RayBackend backend)
        : scene(resources), cutters_(cutters), rays_(rays), backend_(backend) {}

    const SceneResources& scene;

    // Adds a compute pass whose shader includes trace.glsl, and so has groups of shader::ray_group_size. It is given
    // the view, the scene and its materials. `carried` asks for attributes at hits that the materials may not need.
    void add_pass(FrameGraph& graph, const View& view, ComputePass pass, std::uint32_t carried = 0) const;
    // The same for a shader that finds its work through slice.glsl. On a GPU, long work is cut by steps and then by
    // tiles, into submits that are too short for the driver to end. The result has the same bytes.
    void add_tiled_pass(FrameGraph& graph, const View& view, ComputePass pass, const TiledWork& work,
                        std::uint32_t carried = 0) const;

private:
    const CutterTable& cutters_;
    RayScene& rays_;
    RayBackend backend_;
    mutable std::optional<Slots> slots_;
};

// Asks one of the cast_ questions of each ray. Gives a shader::CastResult for each.
BufferId add_cast(FrameGraph& graph, const Tracer& tracer, const View& view, std::span<const shader::CastRay> rays,
                  std::uint32_t question);

}  // namespace lambent
