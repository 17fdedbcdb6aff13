#pragma once

#include "graph/frame_graph.h"

namespace lambent {

// Brings a resource to the host. Its memory serves frame after frame.
class Readback {
public:
    void add(FrameGraph& graph, ImageId image);
    void add(FrameGraph& graph, BufferId buffer, std::uint64_t bytes);

    // Once the graph has run.
    template <class T>
    std::span<const T> items() const {
        return gpu::BufferRange(kept_.resource).mapped<T>();
    }

    template <class Pixel>
    Pixels<Pixel> image(Size size) const {
        Pixels<Pixel> copy;
        copy.size = size;
        copy.pixels.assign_range(items<Pixel>());
        return copy;
    }

    // Gives the last one's memory away, so that it can be read while the next is in flight. It serves again once it is
    // let go of.
    gpu::BufferRange detach() { return spares_.emplace_back(std::exchange(kept_, {}).resource); }

private:
    BufferId import(FrameGraph& graph, std::uint64_t bytes);

    Kept<gpu::Buffer> kept_;
    std::vector<std::shared_ptr<gpu::Buffer>> spares_;
};

}  // namespace lambent
