// naga lacks the instructions that give two results: modf, frexp, and integer arithmetic that keeps its overflow.
#pragma once

#include "gpu/spirv/patcher.h"

namespace lambent::gpu::spirv {

// If it is one of those, writes plain arithmetic in its place, and says so.
bool expand_two_results(Words instruction, Patcher& out);

}  // namespace lambent::gpu::spirv
