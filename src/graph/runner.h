#pragma once

#include "graph/frame_graph.h"
#include "graph/transient_pool.h"

namespace lambent {

struct PassTiming {
    std::string name;
    gpu::Queue queue = gpu::Queue::graphics;
    double cpu_start_ms = 0.0;  // on the clock of now_ms()
    double cpu_ms = 0.0;
    double gpu_start_ms = 0.0;  // on that clock too, as if the device began at the moment of submission
    double gpu_ms = 0.0;
};

// Compiles graphs, gives their resources memory, records and submits them.
class GraphRunner {
public:
    explicit GraphRunner(gpu::Device& device) : device_(device), pool_(device) {}

    // Returns once the device is done. `dot`, if given, receives a drawing of the graph.
    std::vector<PassTiming> run(FrameGraph& graph, std::string* dot = nullptr);

private:
    graph::Plan plan_and_allocate(FrameGraph& graph);
    std::shared_ptr<gpu::CommandList> record(const FrameGraph& graph, const graph::Packet& packet, bool first_of_queue,
                                             std::vector<PassTiming>& timings);

    gpu::Device& device_;
    TransientPool pool_;
};

}  // namespace lambent
