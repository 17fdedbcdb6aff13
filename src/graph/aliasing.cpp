// Lets transient resources take turns in the same memory.
#include <algorithm>

#include "graph/compiler.h"

namespace lambent::graph {
namespace {

using gpu::Access;
using gpu::Queue;

// What the tenants of a slot have done so far.
struct Tenancy {
    PerQueue<TaskId> last{};
    // Of all of them, because a small tenant's barrier does not reach the far end of a larger one before it.
    PerQueue<Access> unfinished{};
};

// On the task's own queue a barrier can order the two. Another queue must have been waited for already.
bool is_vacant(const Tenancy& tenancy, TaskId id, const Task& task) {
    return std::ranges::all_of(all_queues, [&](Queue queue) {
        return queue == task.queue ? tenancy.last[queue] < id : tenancy.last[queue] <= task.over[queue];
    });
}

// The less a slot must grow the better, and then the less of it is left idle.
std::pair<std::uint64_t, std::uint64_t> misfit(const Slot& slot, std::uint64_t bytes) {
    return {bytes - std::min(bytes, slot.bytes), slot.bytes};
}

// An image's first use has a barrier already, for its layout.
void order_after_tenants(Task& task, std::uint32_t resource, Access before, Access after) {
    if (!any(before)) return;
    std::vector<Barrier>& barriers = task.step.barriers;
    if (const auto found = std::ranges::find(barriers, resource, &Barrier::resource); found != barriers.end()) {
        found->before = before;
    } else {
        barriers.push_back(
            {.resource = resource, .before = before, .after = after, .from_queue = task.queue, .to_queue = task.queue});
    }
}

}  // namespace

void alias_memory(std::span<const Resource> resources, Schedule& schedule, Plan& plan) {
    std::vector<std::pair<TaskId, std::uint32_t>> arrivals;
    arrivals.reserve(resources.size());
    for (std::uint32_t index = 0; index < resources.size(); ++index) {
        const TaskId first = schedule.lifetimes[index].first;
        if (!resources[index].imported && first != no_task) arrivals.emplace_back(first, index);
    }
    std::ranges::sort(arrivals);

    plan.slot_of.resize(resources.size());
    std::vector<Slot>& slots = plan.slots;
    std::vector<Tenancy> tenancies;
    for (const auto [first, index] : arrivals) {
        const Resource& resource = resources[index];
        const Lifetime& lifetime = schedule.lifetimes[index];
        Task& task = schedule.tasks[first];

        const auto count = static_cast<std::uint32_t>(slots.size());
        std::uint32_t best = count;
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            if (slots[slot].memory_kind != resource.memory_kind || !is_vacant(tenancies[slot], first, task)) continue;
            if (best == count || misfit(slots[slot], resource.bytes) < misfit(slots[best], resource.bytes)) best = slot;
        }
        if (best == count) {
            slots.push_back({.memory_kind = resource.memory_kind});
            tenancies.emplace_back();
        }
        plan.slot_of[index] = best;
        slots[best].bytes = std::max(slots[best].bytes, resource.bytes);

        Tenancy& tenancy = tenancies[best];
        order_after_tenants(task, index, tenancy.unfinished[task.queue], lifetime.first_access);
        tenancy.last = lifetime.last;
        for (const Queue queue : all_queues) {
            tenancy.unfinished[queue] = tenancy.unfinished[queue] | lifetime.unfinished[queue];
        }
    }
}

}  // namespace lambent::graph
