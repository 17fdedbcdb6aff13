#include "graph/runner.h"

#include "core/clock.h"
#include "graph/rehearsal.h"

namespace lambent {
namespace {

constexpr std::size_t frames_in_flight = 2;

void add_device_times(std::span<const std::shared_ptr<gpu::CommandList>> lists,
                      std::span<std::vector<PassTiming>> timings, double submitted_ms) {
    std::optional<double> first_mark;
    for (const auto& [list, own] : std::views::zip(lists, timings)) {
        const std::vector<double> marks = list->times();
        for (std::size_t i = 0; i + 1 < marks.size(); ++i) {
            first_mark = first_mark.value_or(marks[i]);
            own[i].gpu_start_ms = submitted_ms + marks[i] - *first_mark;
            own[i].gpu_ms = marks[i + 1] - marks[i];
        }
    }
}

}  // namespace

GraphRunner::~GraphRunner() {
    try {
        device_.finish();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a device that is lost uses nothing any more
    }
}

graph::Plan GraphRunner::plan_and_allocate(FrameGraph& graph) {
    for (const graph::Pass& pass : graph.passes_) {
        for (const graph::Use& use : pass.uses) graph.storage_[use.resource].desc.layouts |= gpu::bit_of(use.layout);
    }
    for (const auto& [resource, storage] : std::views::zip(graph.resources_, graph.storage_)) {
        if (resource.imported || (resource.is_image && !storage.desc.layouts)) continue;
        const gpu::MemoryNeeds needs =
            resource.is_image ? device_.needs_of_image(storage.desc) : device_.needs_of_buffer(storage.bytes);
        resource.bytes = needs.bytes;
        resource.memory_kind = needs.kind;
    }
    graph::Plan plan = graph::compile(graph.resources_, graph.passes_, device_.capabilities().queue_families);

    device_.trim();
    pool_.begin_graph();
    std::vector<std::size_t> blocks(plan.slots.size());
    for (const auto& [block, slot] : std::views::zip(blocks, plan.slots))
        block = pool_.claim({slot.bytes, slot.memory_kind});
    for (const auto& [resource, storage, slot] : std::views::zip(graph.resources_, graph.storage_, plan.slot_of)) {
        if (slot && resource.is_image) storage.image = pool_.image(blocks[*slot], storage.desc);
        if (slot && !resource.is_image) storage.buffer = pool_.buffer(blocks[*slot], storage.bytes);
    }
    return plan;
}

void GraphRunner::prepare_pipelines(const FrameGraph& graph, const graph::Plan& plan) {
    Rehearsal rehearsal;
    for (const graph::Packet& packet : plan.packets) {
        for (const graph::Step& step : packet.steps) {
            if (const auto pass = step.pass) graph.work_[*pass].record(PassContext(rehearsal, graph, *pass));
        }
    }
    device_.prepare(std::vector(std::from_range, rehearsal.built_in_pipelines));
}

std::shared_ptr<gpu::CommandList> GraphRunner::record(const FrameGraph& graph, const graph::Packet& packet,
                                                      bool first_of_queue, bool marks_time,
                                                      std::vector<PassTiming>& timings) {
    std::shared_ptr<gpu::CommandList> commands = device_.begin(packet.queue);
    if (first_of_queue) commands->full_barrier();  // the last graph had the same transient memory
    if (marks_time) commands->mark_time();
    for (const graph::Step& step : packet.steps) {
        const double start = now_ms();
        std::vector<gpu::Barrier> barriers;
        barriers.reserve(step.barriers.size());
        for (const graph::Barrier& planned : step.barriers) {
            barriers.push_back({graph.storage_[planned.resource].image, planned.before, planned.after, planned.from,
                                planned.to, planned.from_queue, planned.to_queue});
        }
        commands->barriers(barriers);
        const std::optional<std::uint32_t> pass = step.pass;
        if (!pass) continue;
        graph.work_[*pass].record(PassContext(*commands, graph, *pass));
        if (marks_time) commands->mark_time();
        timings.push_back({graph.passes_[*pass].name, packet.queue, start, now_ms() - start});
    }
    return commands;
}

GraphRunner::Submission GraphRunner::submit(FrameGraph& graph, bool times_device, std::string* dot) {
    while (in_flight_.size() >= frames_in_flight) land_oldest();
    const graph::Plan plan = plan_and_allocate(graph);
    if (dot) *dot = graph::to_dot(graph.resources_, graph.passes_, plan);
    prepare_pipelines(graph, plan);

    // All is recorded before any is submitted, so that a pass which throws leaves the device as it was.
    std::vector<std::shared_ptr<gpu::CommandList>> lists;
    std::vector<std::vector<PassTiming>> timings(plan.packets.size());
    std::array<bool, gpu::queue_count> begun{};
    for (const auto& [packet, own] : std::views::zip(plan.packets, timings)) {
        lists.push_back(
            record(graph, packet, !std::exchange(begun[std::to_underlying(packet.queue)], true), times_device, own));
    }

    const double submitted = now_ms();
    std::vector<gpu::Ticket> tickets;
    for (const auto& [packet, list] : std::views::zip(plan.packets, lists)) {
        std::vector<gpu::Ticket> waits;
        waits.reserve(packet.waits.size());
        for (const std::uint32_t earlier : packet.waits) waits.push_back(tickets[earlier]);
        try {
            tickets.push_back(device_.submit(list, waits));
        } catch (const Error&) {
            device_.finish();  // before the graph frees what its earlier packets use
            throw;
        }
    }
    for (const auto& [storage, state] : std::views::zip(graph.storage_, plan.final_states)) {
        if (storage.kept) *storage.kept = state;
    }
    for (const auto& commit : graph.commits_) commit();
    in_flight_.push_back({std::move(graph), tickets});

    if (times_device) {
        wait(tickets.back());
        add_device_times(lists, timings, submitted);
    }
    return {tickets.back(), {std::from_range, std::views::join(timings)}};
}

void GraphRunner::wait(gpu::Ticket ticket) {
    while (!in_flight_.empty() && in_flight_.front().tickets.back().value <= ticket.value) land_oldest();
}

// Its last packet follows all its others, but each queue lets go of its own lists only when it is waited for.
void GraphRunner::land_oldest() {
    const Flight flight = std::move(in_flight_.front());
    in_flight_.pop_front();
    std::array<bool, gpu::queue_count> has_waited{};
    for (const gpu::Ticket ticket : std::views::reverse(flight.tickets)) {
        if (!std::exchange(has_waited[std::to_underlying(ticket.queue)], true)) device_.wait(ticket);
    }
}

}  // namespace lambent
