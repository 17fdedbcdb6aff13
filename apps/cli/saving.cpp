#include "saving.h"

#include <cstdio>

#include "assets/images/codecs.h"
#include "values.h"

namespace lambent::cli {

void save_picture(const Frame& frame, const std::filesystem::path& file, const SaveOptions& options) {
    if (file == standard_output) {
        const Bytes png = !frame.pq.pixels.empty()        ? encode_png(frame.pq, options)
                          : !frame.image16.pixels.empty() ? encode_png(frame.image16, options)
                                                          : encode_png(frame.image, options);
        if (std::fwrite(png.data(), png.size(), 1, stdout) != 1 || std::fflush(stdout) != 0)
            throw Error("standard output cannot be written to");
    } else if (!frame.radiance.pixels.empty()) {
        save_image(frame.radiance, file);
    } else if (!frame.pq.pixels.empty()) {
        save_image(frame.pq, file, options);
    } else if (!frame.image16.pixels.empty()) {
        save_image(frame.image16, file, options);
    } else {
        save_image(frame.image, file, options);
    }
}

void save_frame(const Frame& frame, const FrameFiles& files, VideoWriter* video, const SaveOptions& options) {
    for (const auto& [channel, file] : files.channels) save_channel(frame.channels, channel, file);
    if (!files.objects.empty()) save_objects(frame.channels, files.objects);
    if (!files.labels.empty()) save_labels(frame.labels, files.labels);
    if (video) {
        video->add(frame.image);
    } else if (!files.picture.empty()) {
        save_picture(frame, files.picture, options);
    }
}

Observer guarding(const TrainingSet& set, bool overwrites) {
    return stamping([](const std::filesystem::path&) { return Recipe(); },
                    [=](const std::filesystem::path& file) { return overwrites || file == set.place; });
}

Image plain_picture(const Frame& frame) {
    if (frame.image16.pixels.empty()) return frame.image;
    Image image(frame.image16.size);
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i] = (glm::uvec4(frame.image16.pixels[i]) + 128u) / 257u;
    return image;
}

}  // namespace lambent::cli
