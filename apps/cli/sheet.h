// A batch's pictures side by side, each above its name.
#pragma once

#include "supervisor.h"

namespace lambent::cli {

// The sheet has each input's first frame, or all the frames of a lone input.
bool is_on_sheet(const Arguments& batch, std::span<const Job> jobs, std::size_t frame);
// Small enough for a sheet of all those jobs.
Image thumbnail_of(const Image& picture, std::span<const Job> jobs);

void save_sheet(std::span<const Outcome> outcomes, const Arguments& batch);

}  // namespace lambent::cli
