#pragma once

#include "jobs.h"

namespace lambent::cli {

void save_picture(const Frame& frame, const std::filesystem::path& file);
// A video's frames go to its writer.
void save_frame(const Frame& frame, const FrameFiles& files, VideoWriter* video);

}  // namespace lambent::cli
