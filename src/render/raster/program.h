#pragma once

#include "render/raster/rasterizer.h"
#include "render/shading/lighting.h"

namespace lambent {

// How much of a material a pass looks at. The first three need only what cuts holes in it.
enum class Interest {
    depth,
    triangle,        // and which one each fragment is of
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
    std::string_view vertex_shader = "raster/indexed.vert";
    gpu::Constants constants;         // of its own fragment shader
    bool draws_solid_parts = false;   // of blended surfaces, as if they were opaque
    std::optional<gpu::Blend> blend;  // the default is what each material asks for
};

Program depth_program(std::string_view name);
// Shades each fragment, or shows it as the mode asks.
Program forward_program(FrameGraph& graph, std::string_view name, const Lighting& lighting, ViewMode mode);

// Makes ready to draw batches of one state, from indices or else by tasks. The pipeline has no code for what none of
// their materials uses.
void bind_program(const PassContext& pass, const Rasterizer& raster, const Program& program, const DrawState& state,
                  bool culls_back_faces, bool by_tasks = false);
}  // namespace lambent
