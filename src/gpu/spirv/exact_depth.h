// OpenGL's clip space has depth from -1 to 1. On the way there and back a small depth loses most of its digits, and in
// reversed depth nearly all are small. So there a vertex hands its z on, and the fragment works its own depth out.
#pragma once

#include "gpu/spirv/module.h"

namespace lambent::gpu::spirv {

inline constexpr Word clip_z_location = 15;

// For a vertex or a fragment shader. A fragment's gl_FragCoord.z becomes exact, and so does the depth that is tested,
// if there is any.
std::vector<Word> with_exact_depth(Words words, bool has_depth_buffer);

}  // namespace lambent::gpu::spirv
