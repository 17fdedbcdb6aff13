// The JSON that a batch reads and writes.
#pragma once

#include "arguments.h"

namespace lambent::cli {

// Each line overrides the shared arguments. An error, also one of `take`, names the line.
void read_job_file(const std::filesystem::path& file, const Arguments& shared,
                   const std::function<void(Arguments)>& take);

struct Outcome {
    std::filesystem::path input;
    std::filesystem::path output;  // its first
    std::size_t drawn = 0;         // frames
    std::size_t skipped = 0;
    double seconds = 0.0;
    std::size_t pipelines_made = 0;
    std::size_t skies_made = 0;
    std::optional<Error> error;
};

void save_report(std::span<const Outcome> outcomes, const std::filesystem::path& file);

}  // namespace lambent::cli
