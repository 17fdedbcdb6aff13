#include "gpu/ring.h"

#include <algorithm>
#include <bit>

#include "core/math.h"
#include "gpu/device.h"

namespace lambent::gpu {

std::shared_ptr<Buffer> Ring::idle_block(Device& device, std::uint64_t bytes) {
    auto idle = std::ranges::find_if(blocks_, [&](const Block& block) {
        return block.buffer.use_count() == 1 && block.buffer->size >= bytes && block.buffer->size < 2 * bytes;
    });
    if (idle == blocks_.end()) {
        const std::uint64_t step = std::bit_floor(bytes) / 4;  // room to grow
        idle = blocks_.insert(idle, {device.create_buffer(divide_up(bytes, step) * step, heap_)});
    }
    idle->last_use = frames_;
    return idle->buffer;
}

BufferRange Ring::take(Device& device, std::uint64_t bytes) {
    bytes = std::max<std::uint64_t>(bytes, 4);
    if (bytes >= block_bytes / 2) return {idle_block(device, std::max(bytes, block_bytes)), 0, bytes};
    if (!open_ || used_ + bytes > block_bytes) {
        open_ = idle_block(device, block_bytes);
        used_ = 0;
    }
    return {open_, std::exchange(used_, divide_up(used_ + bytes, alignment) * alignment), bytes};
}

void Ring::trim() {
    ++frames_;
    // Small frames take long to fill a block, and so to come round to the next.
    std::erase_if(blocks_, [&](const Block& block) {
        const std::uint64_t patience = block.buffer->size > block_bytes ? 8 : 4096;  // frames
        return block.buffer.use_count() == 1 && block.last_use + patience < frames_;
    });
}

}  // namespace lambent::gpu
