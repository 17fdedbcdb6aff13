#pragma once

#include "render/frame_context.h"

namespace lambent {

// What a pass does with the fragments of the geometry that it draws.
struct Program {
    std::string_view name;
    Slots slots;
    // For each Coverage: all of a pipeline but its first two shaders, which come with the geometry path.
    std::array<gpu::PipelineDesc, 4> pipelines;
    gpu::DepthTest depth = gpu::DepthTest::write;
};

// Shades the materials of one coverage, with no code for what none of them uses. `maps` are those that it may read.
gpu::PipelineDesc material_pipeline(const FrameContext& frame, std::string_view fragment_shader, Coverage coverage,
                                    std::uint32_t maps = ~0u);
Program depth_program(const FrameContext& frame, std::string_view name);

// Makes ready to draw batches of one state, from indices or else by tasks.
void bind_program(const PassContext& pass, const Program& program, const DrawState& state, bool culls_back_faces,
                  bool by_tasks = false);
// The geometry pool, as the index buffer.
void bind_indices(const PassContext& pass, const SceneSlots& slots);

}  // namespace lambent
