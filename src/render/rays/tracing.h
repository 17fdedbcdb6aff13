// Passes that trace rays.
#pragma once

#include "render/frame_context.h"
#include "render/rays/records.h"
#include "render/view/view.h"

namespace lambent {

// Adds a compute pass whose shader starts with rays/trace.glsl, and so has groups of shader::ray_group_size. It is
// given the view, the scene and its materials, and specialisation constants 0 to 3 and 8.
void add_tracing(const FrameContext& frame, const View& view, ComputePass pass);

// If the scene has what rays cannot hit.
void warn_of_untraced(const GpuScene& scene, std::string_view product);

// The groups to ask for, if the shader finds its work by spread_group_index().
constexpr std::size_t spread_groups(std::size_t groups) {
    return (groups + 63) / 64 * 64;
}

// Asks one of the cast_ questions of each ray. Gives a shader::CastResult for each.
BufferId add_cast(const FrameContext& frame, const View& view, std::span<const shader::CastRay> rays,
                  std::uint32_t question);

}  // namespace lambent
