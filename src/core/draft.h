#pragma once

#include "core/files.h"
#include "platform/files.h"

namespace lambent {

// A hidden file that takes another's place once it is whole. Its name follows from that one's, so the next attempt
// takes over what a killed process left; a lock makes writers take turns. Errors give the cause alone.
class Draft {
public:
    explicit Draft(const std::filesystem::path& file);
    Draft(const Draft&) = delete;
    ~Draft();

    const platform::LockedFile& file() const { return file_; }

    void write(ByteSpan bytes) const;
    // The file keeps its owner and its permissions.
    void commit();

    // Removes the draft of that file, for a writer that has been ended before it could.
    static void discard(const std::filesystem::path& file);

private:
    std::filesystem::path named_;
    std::filesystem::path target_;
    platform::LockedFile file_;
    bool is_committed_ = false;
};

}  // namespace lambent
