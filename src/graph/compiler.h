// The stages of compile(), and the schedule that they hand on.
#pragma once

#include "graph/plan.h"

namespace lambent::graph {

template <class T>
struct PerQueue : std::array<T, gpu::queue_count> {
    auto& operator[](this auto& self, gpu::Queue queue) { return self.data()[std::to_underlying(queue)]; }
};

inline constexpr std::array all_queues{gpu::Queue::graphics, gpu::Queue::compute, gpu::Queue::transfer};

// Tasks are numbered from 1 in the order of their passes, so that 0 is earlier than all, and always over.
using TaskId = std::uint32_t;
inline constexpr TaskId no_task = 0;
// It stands for whatever the graphics queue did before this graph.
inline constexpr TaskId opening_task = 1;

// A live pass on its queue, or the graph's opening or closing, which have no pass.
struct Task {
    gpu::Queue queue = gpu::Queue::graphics;
    Step step;
    std::vector<Barrier> releases;  // recorded after the pass
    PerQueue<TaskId> waits{};
    PerQueue<TaskId> over{};  // a vector clock: the latest task of each queue that a chain of waits puts before it
    bool is_awaited = false;
};

struct Lifetime {
    TaskId first = no_task;
    gpu::Access first_access = gpu::Access::none;
    PerQueue<TaskId> last{};
    PerQueue<gpu::Access> unfinished{};  // the last write, and the reads since
};

struct Schedule {
    std::vector<Task> tasks;          // by TaskId
    std::vector<Lifetime> lifetimes;  // by resource
    std::vector<ResourceState> final_states;
};

// The passes whose work is seen outside the graph, in order.
std::vector<std::uint32_t> live_passes(std::span<const Resource> resources, std::span<const Pass> passes);

// Puts each live pass on a queue, behind the waits and barriers that its uses need.
Schedule schedule_passes(std::span<const Resource> resources, std::span<const Pass> passes,
                         std::span<const std::uint32_t> live, const Topology& topology);

// Fills the plan's slots, and adds the barriers between their tenants to the schedule. It never adds a wait.
void alias_memory(std::span<const Resource> resources, Schedule& schedule, Plan& plan);

}  // namespace lambent::graph
