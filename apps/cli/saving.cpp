#include "saving.h"

#include <unistd.h>

namespace lambent::cli {

void check_output(const std::filesystem::path& file, bool makes_folders) {
    constexpr std::uintmax_t least_room = 1 << 16;
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    std::error_code error;
    if (makes_folders) create_directories(folder, error);
    if (error) throw Error(file.string() + ": its folder cannot be made: " + error.message());
    if (!is_directory(folder, error)) throw Error(file.string() + ": there is no folder \"" + folder.string() + "\"");
    if (is_directory(file, error)) throw Error(file.string() + ": it is a folder");
    if (access(folder.c_str(), W_OK) != 0) throw Error(file.string() + ": its folder cannot be written to");
    if (const auto disk = space(folder, error); disk.capacity > 0 && disk.free < least_room)
        throw Error(file.string() + ": the disk is full");
}

void save_picture(const Frame& frame, const std::filesystem::path& file) {
    if (!frame.radiance.pixels.empty()) {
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
