// Repairs to what glslang writes, and to what a driver would make of it.
#pragma once

#include "gpu/spirv/module.h"

namespace lambent::gpu::spirv {

// GLSL loses nonuniformEXT when a sampler is handed to a function, and a device may then read one invocation's texture
// for all. This marks it again wherever it is used.
std::vector<Word> with_non_uniform_propagated(Words words);

// lavapipe finds a uniform block's descriptor where the block is first read. If that is in a loop, and it is read again
// after the loop, the descriptor is kept only for the invocations that got there; code that runs with none active then
// follows a null pointer. This reads every block before all else.
std::vector<Word> with_uniforms_read_first(Words words);
// That is not enough in a ray generation shader, which lavapipe cuts up at each trace. It reads storage buffers for
// each invocation apart, so there the blocks become those.
std::vector<Word> with_uniforms_as_storage(Words words);

// lavapipe compiles a fragment shader twice if it replaces whole pixels, with no depth test or blending, and the second
// copy is no faster. One that writes its sample mask is compiled once.
std::vector<Word> with_full_sample_mask(Words words);

}  // namespace lambent::gpu::spirv
