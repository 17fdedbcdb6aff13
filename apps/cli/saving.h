#pragma once

#include "jobs.h"

namespace lambent::cli {

void save_picture(const Frame& frame, const std::filesystem::path& file, const SaveOptions& options = {});
// A video's frames go to its writer.
void save_frame(const Frame& frame, const FrameFiles& files, VideoWriter* video, const SaveOptions& options = {});
// While it observes, the set's files replace only Lambent's own, and the COCO file that the user has named.
Observer guarding(const TrainingSet& set, bool overwrites);
// The picture in 8 bits, if it is one for a display.
Image plain_picture(const Frame& frame);

}  // namespace lambent::cli
