#pragma once

#include "render/frame_context.h"

namespace lambent {

// How much of a material a pass looks at. The first two need only what cuts holes in it.
enum class Interest {
    depth,
    shape,           // normals too
    stored_surface,  // all, unless the G-buffer cannot hold it
    surface,
};

// What a pass does with the fragments of the geometry that it draws.
struct Program {
    std::string_view name;
    Slots slots;
    std::string_view fragment_shader;
    Interest interest = Interest::surface;
    std::uint32_t sources = 0;  // of light
    std::uint32_t view_mode = 0;
    gpu::DepthTest depth = gpu::DepthTest::write;
    bool clamps_depth = false;
    bool wireframe = false;
    bool layered_only = false;
    std::uint32_t carried = 0;  // beside what the materials need
    std::string_view vertex_shader = "geometry/indexed.vert";
    std::uint32_t variant = 0;
    std::optional<gpu::Blend> blend;  // the default is what each material asks for
};

// What the vertices must carry for a surface to be worked out.
std::uint32_t carried_for(const FrameContext& frame, const MaterialFeatures& features, const Shader* code);

Program depth_program(const FrameContext& frame, std::string_view name);

// Makes ready to draw batches of one state, from indices or else by tasks. The pipeline has no code for what none of
// their materials uses.
void bind_program(const PassContext& pass, const FrameContext& frame, const Program& program, const DrawState& state,
                  bool culls_back_faces, bool by_tasks = false);
// The geometry pool, as the index buffer.
void bind_indices(const PassContext& pass, const SceneSlots& slots);

}  // namespace lambent
