#pragma once

#include "graph/frame_graph.h"

namespace lambent {

// Takes pictures on the device, so that they need not come to the host.
class Display {
public:
    virtual ~Display() = default;

    // Adds the passes that show one. A still shows each sample as it is added.
    virtual void add(FrameGraph& graph, ImageId picture) = 0;
    // If not, it is given only the finished picture, and nothing waits for it.
    virtual bool shows_samples() const { return true; }
    // Asked between samples. True leaves the still as far as it has come.
    virtual bool interrupts() = 0;
};

}  // namespace lambent
