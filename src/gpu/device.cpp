#include "gpu/device.h"

#include <algorithm>

#include "core/math.h"

namespace lambent::gpu {

BufferRange Device::scratch(std::uint64_t bytes) {
    constexpr std::uint64_t block_bytes = 1 << 20;
    constexpr std::uint64_t alignment = 256;  // the most that Vulkan lets a binding's offset need
    bytes = std::max<std::uint64_t>(bytes, 4);
    if (bytes > block_bytes) return create_buffer(bytes, Heap::upload);

    if (ring_.empty() || ring_used_ + bytes > block_bytes) {
        const auto idle = std::ranges::find(ring_, 1, &std::shared_ptr<Buffer>::use_count);
        if (idle == ring_.end()) {
            ring_.push_back(create_buffer(block_bytes, Heap::upload));
        } else {
            std::swap(*idle, ring_.back());
        }
        ring_used_ = 0;
    }
    return {ring_.back(), std::exchange(ring_used_, divide_up(ring_used_ + bytes, alignment) * alignment), bytes};
}

}  // namespace lambent::gpu
