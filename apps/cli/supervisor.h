// Runs a batch's jobs in a process of their own, so that a crash, a hang or runaway memory costs only one of them.
#pragma once

#include "jobs.h"
#include "platform/process.h"

namespace lambent::cli {

struct Outcome {
    std::filesystem::path input;
    std::filesystem::path output;  // its first
    std::size_t drawn = 0;         // frames
    std::size_t skipped = 0;
    double seconds = 0.0;
    std::size_t pipelines_made = 0;
    std::size_t skies_made = 0;
    std::optional<double> exposure;
    std::vector<std::string> warnings;
    std::optional<Error> error;
    std::map<std::size_t, Image> thumbnails;  // by frame
};

// One for each job that has frames in this shard. Warnings and errors are printed as they come. After a signal, the
// jobs that were not finished have failed.
std::vector<Outcome> supervise(const Arguments& batch, std::vector<Job> jobs, const platform::StopSignals& signals);

}  // namespace lambent::cli
