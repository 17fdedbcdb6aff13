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
    // Returns once it is submitted, and leaves it in flight. Wait for it before changing anything that it uses.
    void submit(FrameGraph& graph);
    // Waits for the graph in flight, if there is one.
    void wait();

private:
    struct Submission {
        std::vector<std::shared_ptr<gpu::CommandList>> lists;
        std::vector<std::vector<PassTiming>> timings;  // of each list
        double time_ms = 0.0;
    };

    Submission record_and_submit(FrameGraph& graph, std::string* dot);
    graph::Plan plan_and_allocate(FrameGraph& graph);
    void prepare_pipelines(const FrameGraph& graph, const graph::Plan& plan);
    std::shared_ptr<gpu::CommandList> record(const FrameGraph& graph, const graph::Packet& packet, bool first_of_queue,
                                             std::vector<PassTiming>& timings);

    gpu::Device& device_;
    TransientPool pool_;
    std::optional<FrameGraph> in_flight_;  // it alone may hold buffers that shaders reach by address
};

}  // namespace lambent
