#include "saving.h"

#include <cstdio>

#include "assets/images/codecs.h"
#include "values.h"

namespace lambent::cli {

void save_picture(const Frame& frame, const std::filesystem::path& file) {
    if (file == standard_output) {
        const Bytes png = frame.pq.pixels.empty() ? encode_png(frame.image) : encode_png(frame.pq);
        if (std::fwrite(png.data(), png.size(), 1, stdout) != 1 || std::fflush(stdout) != 0)
            throw Error("standard output cannot be written to");
    } else if (!frame.radiance.pixels.empty()) {
        save_image(frame.radiance, file);
    } else if (!frame.pq.pixels.empty()) {
        save_image(frame.pq, file);
    } else {
        save_image(frame.image, file);
    }
}

void save_frame(const Frame& frame, const FrameFiles& files, VideoWriter* video) {
    for (const auto& [channel, file] : files.channels) save_channel(frame.channels, channel, file);
    if (!files.objects.empty()) save_objects(frame.channels, files.objects);
    if (video) {
        video->add(frame.image);
    } else if (!files.picture.empty()) {
        save_picture(frame, files.picture);
    }
}

}  // namespace lambent::cli
