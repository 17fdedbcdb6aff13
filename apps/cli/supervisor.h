// Runs a batch's jobs in a process of their own, so that a crash, a hang or runaway memory costs only one of them.
#pragma once

#include "outcome.h"
#include "platform/process.h"

namespace lambent::cli {

// One for each job that has frames in this shard. Warnings and errors are printed as they come. After a signal, the
// jobs that were not finished have failed.
std::vector<Outcome> supervise(const Arguments& batch, std::vector<Job> jobs, const platform::StopSignals& signals);

}  // namespace lambent::cli
