// Runs the fragment shader of a pass over the whole screen as a compute shader.
#pragma once

#include "gpu/spirv/module.h"

namespace lambent::gpu::spirv {

inline constexpr Word screen_group_side = 8;

// False if it takes derivatives or discards.
bool can_run_as_compute(Words fragment_shader);
// An invocation shades one pixel. Its outputs go to the storage images `output0`, `output1` and so on, in set 2.
std::vector<Word> as_compute(Words fragment_shader);

}  // namespace lambent::gpu::spirv
