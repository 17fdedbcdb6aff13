#include "graph/transient_pool.h"

#include <algorithm>

namespace lambent {

void TransientPool::begin_graph() {
    constexpr std::uint64_t patience = 2;
    ++graphs_;
    const auto stale = [&](const auto& cached) { return cached.last_use + patience < graphs_; };
    std::erase_if(blocks_, [&](const Block& block) { return stale(block.memory); });
    for (Block& block : blocks_) {
        std::erase_if(block.images, stale);
        std::erase_if(block.buffers, stale);
    }
}

std::size_t TransientPool::claim(const gpu::MemoryNeeds& needs) {
    auto block = std::ranges::find_if(blocks_, [&](const Block& idle) {
        return idle.memory.last_use < graphs_ && idle.needs.kind == needs.kind && idle.needs.bytes == needs.bytes;
    });
    if (block == blocks_.end()) block = blocks_.insert(block, {needs, {device_.allocate(needs)}});
    block->memory.last_use = graphs_;
    return block - blocks_.begin();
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
        blocks_[block].buffers, [&](const gpu::Buffer& old) { return old.size == bytes; },
        [&] { return device_.create_buffer(bytes, gpu::Heap::device, blocks_[block].memory.object); });
}

}  // namespace lambent
