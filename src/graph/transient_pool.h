#pragma once

#include "gpu/device.h"

namespace lambent {

// Keeps transient memory, and the images and buffers made in it, from one graph to the next.
class TransientPool {
public:
    explicit TransientPool(gpu::Device& device) : device_(device) {}

    // Frees what the last few graphs have not used, such as the images of an earlier size.
    void begin_graph();
    // A block that this graph has not claimed yet. It may be larger, so that needs which waver allocate nothing.
    std::size_t claim(const gpu::MemoryNeeds& needs);
    std::shared_ptr<gpu::Image> image(std::size_t block, const gpu::ImageDesc& desc);
    // Of at least that size.
    std::shared_ptr<gpu::Buffer> buffer(std::size_t block, std::uint64_t bytes);

private:
    template <class T>
    struct Cached {
        std::shared_ptr<T> object;
        std::uint64_t last_use = 0;
    };
    struct Block {
        gpu::MemoryNeeds needs;
        Cached<gpu::Memory> memory;
        std::vector<Cached<gpu::Image>> images;
        std::vector<Cached<gpu::Buffer>> buffers;
    };

    template <class T>
    std::shared_ptr<T> find_or_make(std::vector<Cached<T>>& cache, const auto& matches, const auto& make);

    gpu::Device& device_;
    std::uint64_t graphs_ = 0;
    std::vector<Block> blocks_;
};

}  // namespace lambent
