// The JSON that a batch reads and writes.
#pragma once

#include "outcome.h"

namespace lambent::cli {

// One JSON object, which overrides the shared arguments.
Arguments read_job(std::string_view line, const Arguments& shared);
// An error, also one of `take`, names the line.
void read_job_file(const std::filesystem::path& file, const Arguments& shared,
                   const std::function<void(Arguments)>& take);

// One input's entry in the report.
std::string report_of(const Outcome& outcome);
// The warnings are those that belong to no job.
void save_report(std::span<const Outcome> outcomes, const std::vector<std::string>& warnings,
                 const std::filesystem::path& file);

}  // namespace lambent::cli
