#pragma once

#include <cstddef>

namespace lambent::test {

// What the mock GPU has been asked to do. Its library exports one, as `lambent_mock_counts`.
struct MockCounts {
    std::size_t submits = 0;
    std::size_t stalls = 0;  // waits for the last work that a queue was given
    std::size_t allocations = 0;
    std::size_t timestamps = 0;
    std::size_t host_reads = 0;  // buffers given to shaders that are not in the device's memory
    std::size_t draws = 0;       // that are not indirect, as a screen pass's is
    std::size_t compactions = 0;
    std::size_t compressed_images = 0;
};

}  // namespace lambent::test
