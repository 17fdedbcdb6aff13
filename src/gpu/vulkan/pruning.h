#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lambent::gpu {

// A module from glslang, less the calls that can never run with those specialisation constants. A driver would find
// that out too, but only after it has inlined them, which is most of the time that it takes to make a pipeline.
std::vector<std::uint32_t> without_dead_calls(std::span<const std::uint32_t> words,
                                              std::span<const std::uint32_t> constants);

}  // namespace lambent::gpu
