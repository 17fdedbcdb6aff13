#pragma once

#include "gpu/spirv/module.h"

namespace lambent::gpu::spirv {

// A module from glslang, less the code that can never run with those specialisation constants, by id, and less the
// descriptors that only such code uses. A driver would find that out too, but only after it has inlined every call,
// which is most of the time that it takes to make a pipeline.
std::vector<Word> without_dead_code(Words words, const std::map<Word, Word>& constants);

}  // namespace lambent::gpu::spirv
