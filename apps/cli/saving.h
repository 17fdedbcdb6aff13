#pragma once

#include "jobs.h"

namespace lambent::cli {

// So that a long render does not end in an error that was plain before it.
void check_output(const std::filesystem::path& file, bool makes_folders = false);

void save_picture(const Frame& frame, const std::filesystem::path& file);
// A video's frames go to its writer.
void save_frame(const Frame& frame, const FrameFiles& files, VideoWriter* video);

}  // namespace lambent::cli
