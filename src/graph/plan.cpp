#include "graph/plan.h"

#include <algorithm>

#include "graph/compiler.h"

namespace lambent::graph {
namespace {

// A submission can wait only at its start and signal only at its end, so a queue's tasks are cut there and nowhere
// else: the fewest packets that hold no task up for longer than its own hazards do.
std::vector<Packet> form_packets(std::span<Task> tasks) {
    std::vector<Packet> packets;
    std::vector<std::uint32_t> packet_of(tasks.size());
    PerQueue<TaskId> previous{};
    for (TaskId id = opening_task; id < tasks.size(); ++id) {
        Task& task = tasks[id];
        std::vector<std::uint32_t> waits;
        for (const TaskId earlier : task.waits) {
            if (earlier != no_task) waits.push_back(packet_of[earlier]);
        }

        const TaskId before = std::exchange(previous[task.queue], id);
        if (before == no_task || tasks[before].is_awaited || !waits.empty()) {
            packet_of[id] = static_cast<std::uint32_t>(packets.size());
            packets.push_back({.queue = task.queue, .waits = std::move(waits)});
        } else {
            packet_of[id] = packet_of[before];
        }

        std::vector<Step>& steps = packets[packet_of[id]].steps;
        if (task.step.pass || !task.step.barriers.empty()) steps.push_back(std::move(task.step));
        if (!task.releases.empty()) steps.push_back({.barriers = std::move(task.releases)});
    }
    return packets;
}

}  // namespace

Plan compile(std::span<const Resource> resources, std::span<const Pass> passes, const Topology& topology) {
    Schedule schedule = schedule_passes(resources, passes, live_passes(resources, passes), topology);
    Plan plan{.final_states = std::move(schedule.final_states)};
    alias_memory(resources, schedule, plan);
    plan.packets = form_packets(schedule.tasks);
    return plan;
}

}  // namespace lambent::graph
