// What a batch is made of. All of it is known before any input is loaded.
#pragma once

#include "arguments.h"

namespace lambent::cli {

struct FrameFiles {
    std::filesystem::path picture;  // or the video
    std::map<Channel, std::filesystem::path> channels;
    std::filesystem::path objects;
    std::filesystem::path cameras;  // with the first frame

    std::vector<std::filesystem::path> all() const;
};

// One input, with its options.
struct Job {
    Job(Arguments own, bool is_one_of_many);

    Arguments arguments;
    std::vector<Shot> shots;  // of --cameras
    std::size_t frame_count = 1;
    bool is_sequence = false;
    bool makes_folders = false;

    std::size_t owned = 0;         // frames that fall to this shard
    std::vector<std::size_t> due;  // those of them that are still to be drawn

    FrameFiles files_of(std::size_t frame) const;
};

// Throws for anything that would spoil the whole batch.
std::vector<Job> plan_jobs(const Arguments& arguments);

}  // namespace lambent::cli
