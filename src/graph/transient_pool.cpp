#include "graph/transient_pool.h"

#include <algorithm>
#include <bit>

#include "core/math.h"

namespace lambent {
namespace {

constexpr std::uint64_t large_block_bytes = 16 << 20;

// At least a sixteenth more, in steps of an eighth.
std::uint64_t with_room(std::uint64_t bytes) {
    const std::uint64_t step = std::max<std::uint64_t>(std::bit_floor(bytes) / 8, 64 << 10);
    return divide_up(bytes + step / 2, step) * step;
}

}  // namespace

void TransientPool::begin_graph() {
    ++graphs_;
    std::erase_if(blocks_, [&](const Block& block) {
        const std::uint64_t patience = block.needs.bytes > large_block_bytes ? 2 : 16;  // graphs
        return block.memory.last_use + patience < graphs_;
    });
    const auto stale = [&](const auto& cached) { return cached.last_use + 16 < graphs_; };
    for (Block& block : blocks_) {
        std::erase_if(block.images, stale);
        std::erase_if(block.buffers, stale);
    }
}

std::size_t TransientPool::claim(const gpu::MemoryNeeds& needs) {
    auto best = blocks_.end();
    for (auto block = blocks_.begin(); block != blocks_.end(); ++block) {
        const std::uint64_t bytes = block->needs.bytes;
        const bool suits = block->memory.last_use < graphs_ && block->needs.kind == needs.kind &&
                           bytes >= needs.bytes && bytes <= 2 * with_room(needs.bytes);
        if (suits && (best == blocks_.end() || bytes < best->needs.bytes)) best = block;
    }
    if (best == blocks_.end()) {
        const gpu::MemoryNeeds roomy{with_room(needs.bytes), needs.kind};
        best = blocks_.insert(best, {roomy, {device_.allocate(roomy)}});
    }
    best->memory.last_use = graphs_;
    return best - blocks_.begin();
}

// Two resources of one graph get two objects even if they are alike, since each has a layout of its own.
template <class T>
std::shared_ptr<T> TransientPool::find_or_make(std::vector<Cached<T>>& cache, const auto& matches, const auto& make) {
    auto found = std::ranges::find_if(
        cache, [&](const Cached<T>& old) { return old.last_use < graphs_ && matches(*old.object); });
    if (found == cache.end()) found = cache.insert(found, {make()});
    found->last_use = graphs_;
    return found->object;
}

std::shared_ptr<gpu::Image> TransientPool::image(std::size_t block, const gpu::ImageDesc& desc) {
    return find_or_make(
        blocks_[block].images, [&](const gpu::Image& old) { return old.desc == desc; },
        [&] { return device_.create_image(desc, blocks_[block].memory.object); });
}

std::shared_ptr<gpu::Buffer> TransientPool::buffer(std::size_t block, std::uint64_t bytes) {
    return find_or_make(
        blocks_[block].buffers, [&](const gpu::Buffer& old) { return old.size >= bytes; },
        [&] { return device_.create_buffer(bytes, gpu::Heap::device, blocks_[block].memory.object); });
}

}  // namespace lambent
