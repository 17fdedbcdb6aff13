// The process that does a batch's work. While it draws one frame, it loads the next input and encodes the last frame.
#pragma once

#include "events.h"
#include "jobs.h"

namespace lambent::cli {

// Called from any thread.
using Tell = std::function<void(const Event&)>;

// Does those of the jobs that are assigned to it, in order. It makes a renderer unless it is lent one.
void work(const Arguments& batch, std::span<Job> jobs, std::span<const std::size_t> assigned, const Tell& tell,
          Renderer* lent = nullptr);

}  // namespace lambent::cli
