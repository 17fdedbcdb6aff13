#pragma once

#include <filesystem>
#include <mutex>
#include <set>

#include "lambent/observer.h"

namespace lambent::cli {

// The files that are read while it lives, such as a texture that is named after its model, as a thumbnail would be.
class ReadFiles {
public:
    ReadFiles();
    ReadFiles(const ReadFiles&) = delete;

    Observer observer;

    // Throws if it is one of them.
    void protect(const std::filesystem::path& output) const;

private:
    mutable std::mutex mutex_;
    std::set<std::filesystem::path> files_;
};

}  // namespace lambent::cli
