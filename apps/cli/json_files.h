// The JSON that a batch reads and writes.
#pragma once

#include "supervisor.h"

namespace lambent::cli {

// Each line overrides the shared arguments. An error, also one of `take`, names the line.
void read_job_file(const std::filesystem::path& file, const Arguments& shared,
                   const std::function<void(Arguments)>& take);

void save_report(std::span<const Outcome> outcomes, const std::filesystem::path& file);

}  // namespace lambent::cli
