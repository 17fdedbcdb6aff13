// The process that does a batch's work. While it draws one frame, it loads the next input and encodes the last frame.
#pragma once

#include "jobs.h"
#include "platform/process.h"

namespace lambent::cli {

// Does those of the jobs that are assigned to it, in order, and sends Events.
void work(const Arguments& batch, std::span<Job> jobs, std::span<const std::size_t> assigned,
          const platform::Child::Send& send);

}  // namespace lambent::cli
