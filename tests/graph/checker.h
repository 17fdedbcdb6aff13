// Proves plans right by playing them under Vulkan's rules of synchronisation. It shares no code with the compiler.
#pragma once

#include <map>

#include "graph/plan.h"

namespace lambent::graph {

struct Graph {
    std::vector<Resource> resources;
    std::vector<Pass> passes;
};

class Checker {
public:
    explicit Checker(const Topology& topology) : topology_(topology) {}

    // Returns the first fault, or nothing. Each graph follows the one before, and imports the same resources.
    std::string play(const Graph& graph, const Plan& plan);

private:
    using Mask = std::uint32_t;  // of gpu::Access bits
    static constexpr std::size_t never = ~std::size_t{0};

    // What one queue knows about an operation.
    struct Knowledge {
        Mask later_stages = 0;  // start only once it is over
        Mask visible_to = 0;    // on the device
        bool awaited = false;
        std::size_t signalled_by = never;  // the first packet whose end implies its end
    };

    // One access by a pass, or a barrier's change of layout or owner.
    struct Operation {
        std::string name;
        gpu::Queue queue = gpu::Queue::graphics;
        Mask access = 0;
        bool writes = false;
        bool available = false;
        bool visible_to_host = false;
        std::array<Knowledge, gpu::queue_count> known{};
    };

    struct Memory {
        std::vector<Operation> operations;
        std::optional<std::uint32_t> tenant;
    };

    struct Contents {
        gpu::Layout layout = gpu::Layout::undefined;
        gpu::Queue owner = gpu::Queue::graphics;
        std::optional<Barrier> release;
        std::optional<std::uint32_t> writer;  // the pass of this graph that last wrote it
        bool is_defined = false;
        bool is_lost = false;  // to a transition from undefined, or to another tenant
    };

    void begin_graph();
    void begin_packet(const Packet& packet, std::size_t index);
    void end_packet(std::size_t index);
    void play_barrier(const Barrier& barrier);
    void play_use(std::uint32_t pass, const Use& use);
    void end_graph();
    Memory& enter_memory(std::uint32_t resource);
    void for_each_operation(const auto& visit);
    bool is_same_family(gpu::Queue a, gpu::Queue b) const;

    Topology topology_;
    const Graph* graph_ = nullptr;
    const Plan* plan_ = nullptr;
    gpu::Queue queue_ = gpu::Queue::graphics;
    std::size_t earlier_packets_ = 0;
    std::map<std::uint32_t, Memory> imported_;
    std::vector<Memory> slots_;
    std::vector<Contents> contents_;
};

}  // namespace lambent::graph
