// How one job went.
#pragma once

#include "events.h"
#include "jobs.h"

namespace lambent::cli {

struct Outcome {
    explicit Outcome(const Job& job);

    // Takes in what an event counts. Its warnings and errors are the caller's to tell.
    void count(const Event& event);
    // The message, with the input's name before it.
    std::string named(const std::string& message) const;
    // False if it has that one already.
    bool add_warning(const std::string& message);

    std::filesystem::path input;
    std::filesystem::path output;  // its first
    std::size_t drawn = 0;         // frames
    std::size_t skipped = 0;
    double seconds = 0.0;
    std::size_t pipelines_made = 0;
    std::size_t skies_made = 0;
    std::optional<double> exposure;
    std::vector<std::string> warnings;
    std::optional<Error> error;
    std::map<std::size_t, Image> thumbnails;  // by frame
};

}  // namespace lambent::cli
