// What a batch is made of. All of it is known before any input is loaded.
#pragma once

#include "outputs.h"

namespace lambent::cli {

struct FrameFiles {
    std::filesystem::path picture;  // or the video
    std::map<Channel, std::filesystem::path> channels;
    std::filesystem::path objects;
    std::filesystem::path labels;
    std::filesystem::path cameras;               // with the first frame
    std::vector<std::filesystem::path> of_sets;  // those that every image of a training set has

    // The picture, if a COCO file can refer to it.
    std::filesystem::path still() const;

    // Standard output is none of them.
    std::vector<std::filesystem::path> all() const;
};

// One input, with its options.
struct Job {
    explicit Job(Arguments own);

    Arguments arguments;
    std::vector<Shot> shots;  // of --cameras
    std::size_t shots_digest = 0;
    std::size_t frame_count = 1;
    std::size_t first_image = 0;  // its first frame's number in a training set
    bool is_sequence = false;
    std::filesystem::path objects;  // as given, or beside the channel that has their numbers

    std::vector<std::size_t> frames;  // that fall to this shard, and are not yet done
    bool is_surveyed = false;         // the files that it uses are known, as far as they can be

    Size picture_size() const { return shots.empty() ? arguments.picture_size() : shots[0].size; }
    Output picture_kind() const;
    FrameFiles files_of(std::size_t frame) const;
    // Whether the command spells that output out, and does not only lead to it by a pattern.
    bool names(const std::filesystem::path& file) const;
    // The same for jobs that read the same files.
    std::string sources() const;
    // Of one of a frame's files, given the digest of all that the job has read.
    Recipe recipe_of(const std::filesystem::path& file, std::size_t frame, std::size_t digest) const;
};

// Throws for anything that would spoil the whole batch. The lines are further jobs, as a file of jobs has them.
std::vector<Job> plan_jobs(const Arguments& arguments, std::span<const std::string> lines = {});

}  // namespace lambent::cli
