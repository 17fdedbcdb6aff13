#pragma once

#include "gpu/spirv/module.h"

namespace lambent::gpu::spirv {

// Fixes the specialisation constants, by id, and gives each texture a sampler of its own, at the same binding.
// Functions that take a texture are inlined, since naga learns what a sampler is from its uses in one function.
std::vector<Word> with_samplers_split(Words words, const std::map<Word, Word>& constants);

}  // namespace lambent::gpu::spirv
