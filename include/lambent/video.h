#pragma once

#include <memory>

#include "lambent/image.h"

namespace lambent {

// Encodes frames with the ffmpeg program, which must be on the PATH. The file appears when it is finished, and not at
// all if that is never called.
class VideoWriter {
public:
    // The extension is .mp4, .webm or .gif.
    VideoWriter(const std::filesystem::path& file, Size size, double frames_per_second);
    ~VideoWriter();

    void add(const Image& frame);
    void finish();

    // Throws unless there is an ffmpeg to run.
    static void require_ffmpeg();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lambent
