#pragma once

#include <algorithm>
#include <atomic>

#include "core/text.h"

namespace lambent {

// Compression and references let a small file ask for much. Threads may share one of these.
class Budget {
public:
    void allow_for(std::size_t file_bytes, std::size_t numbers_per_byte = 1024) {
        bytes_ = file_bytes;
        limit_ = (1 << 24) + numbers_per_byte * file_bytes;
    }
    // Counts numbers that are about to be unpacked, and throws if a file of this size has no use for so many.
    void spend(std::size_t numbers) const {
        const std::size_t total = spent_ += std::min(numbers, limit_ + 1);
        if (total > limit_)
            fail("it unpacks to more than the limit of {} numbers for a file of {} bytes", limit_, bytes_);
    }

private:
    std::size_t bytes_ = 0;
    std::size_t limit_ = 0;
    mutable std::atomic<std::size_t> spent_ = 0;
};

}  // namespace lambent
