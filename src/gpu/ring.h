#pragma once

#include "gpu/resources.h"

namespace lambent::gpu {

class Device;

// Hands out mapped memory from blocks. A block comes round again once nothing holds it, so a steady frame allocates
// nothing.
class Ring {
public:
    static constexpr std::uint64_t block_bytes = 1 << 20;  // a larger range has a block to itself
    static constexpr std::uint64_t alignment = 256;        // the most that any API lets a binding's offset need

    explicit Ring(Heap heap) : heap_(heap) {}

    BufferRange take(Device& device, std::uint64_t bytes);
    void trim();

private:
    struct Block {
        std::shared_ptr<Buffer> buffer;
        std::uint64_t last_use = 0;
    };

    std::shared_ptr<Buffer> idle_block(Device& device, std::uint64_t bytes);

    Heap heap_;
    std::vector<Block> blocks_;
    std::shared_ptr<Buffer> open_;
    std::uint64_t used_ = 0;  // of that
    std::uint64_t frames_ = 0;
};

}  // namespace lambent::gpu
