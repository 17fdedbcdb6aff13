#pragma once

#include "core/files.h"

namespace lambent {

// A hidden file that takes another's place once it is whole. Its name follows from that one's, so the next attempt
// takes over what a killed process left; a lock makes writers take turns. Errors give the cause alone.
class Draft {
public:
    explicit Draft(const std::filesystem::path& file);
    Draft(const Draft&) = delete;
    ~Draft();

    const std::filesystem::path& path() const { return path_; }
    // A child process that inherits it holds the lock too.
    int descriptor() const { return descriptor_; }

    void write(ByteSpan bytes) const;
    // The file keeps its owner and its permissions.
    void commit();

    // Removes the draft of that file, for a writer that has been ended before it could.
    static void discard(const std::filesystem::path& file);

private:
    std::filesystem::path file_;  // as it was named
    std::filesystem::path target_;
    std::filesystem::path path_;
    int descriptor_ = -1;
    bool is_committed_ = false;
};

}  // namespace lambent
