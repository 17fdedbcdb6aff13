#pragma once

#include <cstddef>
#include <functional>

namespace lambent {

// Calls work(0) to work(count - 1) on all cores. If several throw, the lowest index's exception comes out, so that
// the same input always gives the same message.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);
void limit_parallelism(std::size_t threads);

}  // namespace lambent
