#pragma once

#include <deque>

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
    GraphRunner(const GraphRunner&) = delete;
    GraphRunner& operator=(const GraphRunner&) = delete;
    ~GraphRunner();

    struct Submission {
        gpu::Ticket ticket;  // once this is done, all of the graph is
        std::vector<PassTiming> timings;
    };
    // Leaves it in flight. It first waits until at most one other is. `dot`, if given, receives a drawing of the graph.
    // To time the passes on the device, it waits for them too.
    Submission submit(FrameGraph& graph, bool times_device = false, std::string* dot = nullptr);
    void wait(gpu::Ticket ticket);
    void run(FrameGraph& graph) { wait(submit(graph).ticket); }

private:
    // A graph alone may hold buffers that shaders reach by address.
    struct Flight {
        FrameGraph graph;
        std::vector<gpu::Ticket> tickets;
    };

    void land_oldest();
    graph::Plan plan_and_allocate(FrameGraph& graph);
    void prepare_pipelines(const FrameGraph& graph, const graph::Plan& plan);
    std::shared_ptr<gpu::CommandList> record(const FrameGraph& graph, const graph::Packet& packet, bool first_of_queue,
                                             bool marks_time, std::vector<PassTiming>& timings);

    gpu::Device& device_;
    TransientPool pool_;
    std::deque<Flight> in_flight_;
};

}  // namespace lambent
