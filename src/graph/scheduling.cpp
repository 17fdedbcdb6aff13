// Orders every hazard: with a barrier within a queue, and with a wait between queues.
#include <algorithm>

#include "core/text.h"
#include "graph/compiler.h"

namespace lambent::graph {
namespace {

using gpu::Access;
using gpu::Layout;
using gpu::Queue;

constexpr Access transfer_accesses = Access::copy_read | Access::copy_write | Access::host_read;
constexpr Access compute_accesses =
    transfer_accesses | Access::indirect_read | Access::compute_read | Access::compute_write;
// A wait makes earlier writes visible to these, but not to the host.
constexpr Access device_reads = Access::indirect_read | Access::index_read | Access::vertex_read |
                                Access::fragment_read | Access::compute_read | Access::copy_read | Access::depth_read;

constexpr bool covers(Access whole, Access part) {
    return (whole & part) == part;
}

Queue queue_for(const Pass& pass, const Topology& topology) {
    const auto can_run = [&](Queue queue, Access supported) {
        return topology[std::to_underlying(queue)] &&
               std::ranges::all_of(pass.uses, [&](const Use& use) { return covers(supported, use.access); });
    };
    if (pass.wish == Queue::transfer && can_run(Queue::transfer, transfer_accesses)) return Queue::transfer;
    if (pass.wish != Queue::graphics && can_run(Queue::compute, compute_accesses)) return Queue::compute;
    return Queue::graphics;
}

// A resource, part of the way through the graph. A change of layout or of owner counts as a write.
struct Tracked : Lifetime {
    TaskId writer = opening_task;
    PerQueue<Access> visible{};
    Layout layout = Layout::undefined;
    Queue holder = Queue::graphics;  // of the latest use
    Access latest_access = Access::none;
};

Tracked start_tracking(const ResourceState& state) {
    Tracked tracked;
    tracked.layout = state.layout;
    tracked.last[Queue::graphics] = opening_task;
    tracked.unfinished[Queue::graphics] = state.unfinished;
    tracked.visible.fill(state.visible | device_reads);
    if (any(state.unfinished)) tracked.visible[Queue::graphics] = state.visible;
    return tracked;
}

class Scheduler {
public:
    Scheduler(std::span<const Resource> resources, std::size_t pass_count, const Topology& topology)
        : resources_(resources), topology_(topology) {
        tracked_.reserve(resources.size());
        for (const Resource& resource : resources) {
            tracked_.push_back(start_tracking(resource.imported.value_or(ResourceState{})));
        }
        tasks_.reserve(pass_count + 3);
        tasks_.resize(opening_task + 1);
        latest_[Queue::graphics] = opening_task;
    }

    void add_pass(std::uint32_t index, const Pass& pass) {
        begin_task(queue_for(pass, topology_));
        task().step.pass = index;
        task().is_awaited = pass.ends_submit;
        task().step.barriers.reserve(pass.uses.size());
        for (const Use& use : pass.uses) {
            const Resource& resource = resources_[use.resource];
            if (!resource.imported && tracked_[use.resource].first == no_task && !any(use.access & gpu::all_writes)) {
                fail("pass \"{}\" reads \"{}\", which nothing has written", pass.name, resource.name);
            }
            add_use(use);
        }
        end_task();
    }

    // The closing task waits for the other queues, and takes the imported images back from them.
    Schedule finish() && {
        begin_task(Queue::graphics);
        for (const TaskId last : latest_) need(last);
        Schedule schedule{.final_states = std::vector<ResourceState>(resources_.size())};
        for (std::uint32_t index = 0; index < resources_.size(); ++index) {
            if (!resources_[index].imported) continue;
            const Tracked& state = tracked_[index];
            if (resources_[index].is_image && !is_same_family(state.holder, Queue::graphics)) {
                add_use({.resource = index, .access = state.latest_access, .layout = state.layout});
            }
            schedule.final_states[index] = {.layout = state.layout,
                                            .unfinished = state.unfinished[Queue::graphics],
                                            .visible = state.visible[Queue::graphics]};
        }
        end_task();
        schedule.tasks = std::move(tasks_);
        schedule.lifetimes.assign(tracked_.begin(), tracked_.end());
        return schedule;
    }

private:
    Task& task() { return tasks_.back(); }
    TaskId task_id() const { return static_cast<TaskId>(tasks_.size() - 1); }

    bool is_same_family(Queue a, Queue b) const {
        return topology_[std::to_underlying(a)] == topology_[std::to_underlying(b)];
    }

    void begin_task(Queue queue) {
        tasks_.push_back({.queue = queue, .over = tasks_[latest_[queue]].over});
        latest_[queue] = task_id();
    }

    void need(TaskId earlier) {
        const Queue queue = tasks_[earlier].queue;
        if (queue != task().queue) task().waits[queue] = std::max(task().waits[queue], earlier);
    }

    // Keeps the waits that nothing else implies. Only a later task can imply an earlier one, so the latest goes first.
    void end_task() {
        PerQueue<TaskId> needs = std::exchange(task().waits, {});
        std::ranges::sort(needs, std::greater{});
        for (const TaskId id : needs) {
            Task& earlier = tasks_[id];
            if (id <= task().over[earlier.queue]) continue;
            earlier.is_awaited = true;
            for (const Queue queue : all_queues) task().over[queue] = std::max(task().over[queue], earlier.over[queue]);
            task().over[earlier.queue] = task().waits[earlier.queue] = id;
        }
    }

    void add_use(const Use& use) {
        Tracked& state = tracked_[use.resource];
        const Queue queue = task().queue;
        const bool is_image = resources_[use.resource].is_image;
        const Barrier barrier{.resource = use.resource,
                              .after = use.access,
                              .from = use.discards ? Layout::undefined : state.layout,
                              .to = use.layout,
                              .from_queue = queue,
                              .to_queue = queue};

        // Even within a family one queue at a time uses an image, so that a release has just one use to follow.
        if (is_image) need(state.last[state.holder]);
        if (barrier.from != Layout::undefined && !is_same_family(state.holder, queue)) {
            transfer_ownership(state, barrier);
        } else if (any(use.access & gpu::all_writes) || barrier.from != barrier.to) {
            order_write(state, barrier);
        } else {
            order_read(state, barrier);
        }

        if (state.first == no_task) {
            state.first = task_id();
            state.first_access = use.access;
        }
        state.last[queue] = task_id();
        // The host reads only once the graph is over, so no barrier has to wait for it.
        state.unfinished[queue] = state.unfinished[queue] | (use.access & (device_reads | gpu::all_writes));
        state.layout = use.layout;
        state.holder = queue;
        state.latest_access = use.access;
    }

    void order_read(Tracked& state, Barrier barrier) {
        need(state.writer);
        const Queue queue = task().queue;
        if (covers(state.visible[queue], barrier.after)) return;
        // After a change of layout there is no write to name: the reads that followed it carry the chain on. After a
        // wait, which leaves only the host to be served, any stage does, and every queue has the copy stage.
        const Access unfinished = state.unfinished[queue];
        const Access writes = unfinished & gpu::all_writes;
        barrier.before = any(writes) ? writes : any(unfinished) ? unfinished : Access::copy_write;
        task().step.barriers.push_back(barrier);
        state.visible[queue] = state.visible[queue] | barrier.after;
    }

    void order_write(Tracked& state, Barrier barrier) {
        for (const TaskId last : state.last) need(last);
        barrier.before = state.unfinished[task().queue];
        if (any(barrier.before) || barrier.from != barrier.to) task().step.barriers.push_back(barrier);
        note_write(state, barrier.after);
    }

    // The release goes right after the holder's last use, so that its later work does not hold the new owner up.
    void transfer_ownership(Tracked& state, Barrier acquire) {
        acquire.from_queue = state.holder;
        Barrier release = acquire;
        release.before = state.unfinished[state.holder];
        release.after = Access::none;
        tasks_[state.last[state.holder]].releases.push_back(release);
        task().step.barriers.push_back(acquire);
        note_write(state, acquire.after);
    }

    void note_write(Tracked& state, Access access) {
        state.writer = task_id();
        state.unfinished = {};
        state.visible.fill(device_reads);  // another queue will wait for the writer
        state.visible[task().queue] = any(access & gpu::all_writes) ? Access::none : access;
    }

    std::span<const Resource> resources_;
    Topology topology_;
    std::vector<Tracked> tracked_;
    std::vector<Task> tasks_;
    PerQueue<TaskId> latest_{};
};

}  // namespace

Schedule schedule_passes(std::span<const Resource> resources, std::span<const Pass> passes,
                         std::span<const std::uint32_t> live, const Topology& topology) {
    Scheduler scheduler(resources, live.size(), topology);
    for (const std::uint32_t index : live) scheduler.add_pass(index, passes[index]);
    return std::move(scheduler).finish();
}

}  // namespace lambent::graph
