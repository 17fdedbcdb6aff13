// Every operation is kept, and is tested against every later one on the same memory. A barrier gets credit only for
// the memory that it names, and no stage is taken to imply another, so this is stricter than a device.
#include "graph/checker.h"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace lambent::graph {
namespace {

using gpu::Access;
using gpu::Layout;
using gpu::Queue;
using std::to_underlying;

constexpr std::uint32_t everything = ~0u;
constexpr std::uint32_t host = to_underlying(Access::host_read);

struct Fault : std::runtime_error {
    using runtime_error::runtime_error;
};

void require(bool holds, const std::string& subject, const char* fault) {
    if (!holds) throw Fault(subject + ": " + fault);
}

bool writes(Access access) {
    return any(access & gpu::all_writes);
}

// A stage, written as all the accesses that it can make.
std::uint32_t stages_of(std::uint32_t accesses) {
    for (const Access stage :
         {Access::compute_read | Access::compute_write, Access::copy_read | Access::copy_write,
          Access::depth_read | Access::depth_write, Access::fragment_read | Access::fragment_write}) {
        if (accesses & to_underlying(stage)) accesses |= to_underlying(stage);
    }
    return accesses;
}

bool supports(Queue queue, Access access) {
    constexpr Access drawing = Access::index_read | Access::vertex_read | Access::fragment_read | Access::depth_read |
                               Access::depth_write | Access::color_write | Access::fragment_write;
    constexpr Access dispatching = Access::indirect_read | Access::compute_read | Access::compute_write;
    return queue == Queue::graphics || !any(access & (queue == Queue::compute ? drawing : drawing | dispatching));
}

// The pass whose output a use must find, if the passes ran one by one.
std::optional<std::uint32_t> source_of(const Graph& graph, std::uint32_t pass, std::uint32_t resource) {
    while (pass-- > 0) {
        for (const Use& use : graph.passes[pass].uses) {
            if (use.resource == resource && writes(use.access)) return pass;
        }
    }
    return {};
}

void keep(const Graph& graph, std::uint32_t pass, std::set<std::uint32_t>& kept) {
    if (!kept.insert(pass).second) return;
    for (const Use& use : graph.passes[pass].uses) {
        if (const auto source = source_of(graph, pass, use.resource); source && !use.discards) {
            keep(graph, *source, kept);
        }
    }
}

void check_culling(const Graph& graph, const Plan& plan) {
    std::set<std::uint32_t> kept;
    for (std::uint32_t index = 0; index < graph.passes.size(); ++index) {
        const Pass& pass = graph.passes[index];
        const auto outlives = [&](const Use& use) {
            return writes(use.access) && graph.resources[use.resource].imported;
        };
        if (pass.has_side_effects || std::ranges::any_of(pass.uses, outlives)) keep(graph, index, kept);
    }
    for (const Packet& packet : plan.packets) {
        for (const Step& step : packet.steps) {
            if (step.pass) require(kept.erase(*step.pass) == 1, graph.passes[*step.pass].name, "runs for nothing");
        }
    }
    require(kept.empty(), "the plan", "leaves out a pass that is needed");
}

}  // namespace

std::string Checker::play(const Graph& graph, const Plan& plan) {
    graph_ = &graph;
    plan_ = &plan;
    try {
        check_culling(graph, plan);
        begin_graph();
        for (std::size_t index = 0; index < plan.packets.size(); ++index) {
            begin_packet(plan.packets[index], index);
            for (const Step& step : plan.packets[index].steps) {
                // Barriers that are recorded together have no order among themselves.
                std::set<const Memory*> named;
                for (const Barrier& barrier : step.barriers) {
                    require(named.insert(&enter_memory(barrier.resource)).second, "a step", "names some memory twice");
                    play_barrier(barrier);
                }
                if (!step.pass) continue;
                const std::uint32_t pass = step.pass.value_or(0);
                for (const Use& use : graph.passes[pass].uses) play_use(pass, use);
            }
            end_packet(index);
        }
        end_graph();
    } catch (const Fault& fault) {
        return fault.what();
    }
    return {};
}

void Checker::for_each_operation(const auto& visit) {
    for (Memory& memory : slots_) std::ranges::for_each(memory.operations, visit);
    for (auto& entry : imported_) std::ranges::for_each(entry.second.operations, visit);
}

bool Checker::is_same_family(Queue a, Queue b) const {
    return topology_[to_underlying(a)] == topology_[to_underlying(b)];
}

// Earlier work on any memory is behind a full barrier on the graphics queue, and unknown to the other queues.
void Checker::begin_graph() {
    require(!plan_->packets.empty() && plan_->packets.front().queue == Queue::graphics &&
                plan_->packets.back().queue == Queue::graphics,
            "the plan", "does not start and end on the graphics queue");
    Operation past{.name = "earlier work", .writes = true, .available = true};
    past.known[0] = {.later_stages = everything, .visible_to = everything, .awaited = true};
    slots_.assign(plan_->slots.size(), {.operations = {past}});

    contents_.resize(graph_->resources.size());
    for (std::uint32_t index = 0; index < contents_.size(); ++index) {
        if (const auto& state = graph_->resources[index].imported) {
            imported_[index].operations.push_back(past);
            imported_[index].operations.back().visible_to_host = any(state->visible & Access::host_read);
            contents_[index].writer.reset();
        } else {
            contents_[index] = {};
        }
    }
}

void Checker::begin_packet(const Packet& packet, std::size_t index) {
    queue_ = packet.queue;
    require(topology_[to_underlying(queue_)].has_value(), "a packet", "is on a queue that the device lacks");
    for (const std::uint32_t wait : packet.waits) {
        require(wait < index && plan_->packets[wait].queue != queue_, "a packet", "has a wait that makes no sense");
        for_each_operation([&](Operation& operation) {
            if (operation.known[to_underlying(plan_->packets[wait].queue)].signalled_by > earlier_packets_ + wait)
                return;
            Knowledge& known = operation.known[to_underlying(queue_)];
            operation.available = known.awaited = true;
            known.later_stages = known.visible_to = everything;
        });
    }
}

void Checker::end_packet(std::size_t index) {
    for_each_operation([&](Operation& operation) {
        Knowledge& known = operation.known[to_underlying(queue_)];
        if (operation.queue == queue_ || known.awaited) {
            known.signalled_by = std::min(known.signalled_by, earlier_packets_ + index);
        }
    });
}

Checker::Memory& Checker::enter_memory(std::uint32_t resource) {
    const Resource& described = graph_->resources[resource];
    if (described.imported) return imported_[resource];
    const std::size_t slot = plan_->slot_of[resource].value_or(slots_.size());
    require(slot < slots_.size() && plan_->slots[slot].bytes >= described.bytes &&
                plan_->slots[slot].memory_kind == described.memory_kind,
            described.name, "has no slot that fits");
    Memory& memory = slots_[slot];
    if (memory.tenant && memory.tenant != resource) {
        contents_[*memory.tenant].is_lost = true;
        contents_[*memory.tenant].layout = Layout::undefined;
    }
    memory.tenant = resource;
    return memory;
}

void Checker::play_barrier(const Barrier& barrier) {
    const std::string& name = graph_->resources[barrier.resource].name;
    require(supports(queue_, barrier.before | barrier.after), name, "a barrier names a stage that its queue lacks");
    require((barrier.to != Layout::undefined) == graph_->resources[barrier.resource].is_image, name, "a bad layout");

    Contents& contents = contents_[barrier.resource];
    const bool transfers = barrier.from_queue != barrier.to_queue;
    if (transfers && barrier.to_queue == queue_) {
        const Barrier release = std::exchange(contents.release, {}).value_or(Barrier{});
        require(release.from == barrier.from && release.to == barrier.to && release.from_queue == barrier.from_queue &&
                    release.to_queue == queue_ && !any(barrier.before),
                name, "an acquire matches no release");
        contents.owner = queue_;
    } else {
        require(barrier.from_queue == queue_ && !contents.release, name, "a barrier is on the wrong queue");
        if (barrier.from == Layout::undefined) {
            contents.is_lost |= barrier.to != Layout::undefined && contents.is_defined;
            contents.owner = queue_;
        } else {
            require(barrier.from == contents.layout, name, "a barrier starts from the wrong layout");
            require(is_same_family(contents.owner, queue_), name, "a barrier is on a queue that does not own it");
        }
        if (transfers) {
            require(!is_same_family(queue_, barrier.to_queue) && !any(barrier.after), name, "a malformed release");
            contents.release = barrier;
        }
    }
    contents.layout = barrier.to;

    const Mask before = to_underlying(barrier.before);
    const Mask after = to_underlying(barrier.after);
    const bool rewrites = transfers || barrier.from != barrier.to;
    const bool follows_all = before == 0 && barrier.from != barrier.to;
    std::vector<Operation>& operations = enter_memory(barrier.resource).operations;
    for (Operation& earlier : operations) {
        Knowledge& known = earlier.known[to_underlying(queue_)];
        const bool is_local = earlier.queue == queue_;
        const Mask stages = known.later_stages | (is_local ? earlier.access : 0);
        const bool is_ordered =
            (stages & stages_of(before)) || (follows_all && is_local) || (rewrites && known.awaited);
        earlier.available |= is_local && (earlier.access & before);
        if (is_ordered) known.later_stages |= stages_of(after);
        if (is_ordered && earlier.available) {
            known.visible_to |= after;
            earlier.visible_to_host |= (after & host) != 0;
        }
        if (rewrites) require(is_ordered && (earlier.available || !earlier.writes), name, "a transition races");
    }
    if (rewrites) {
        operations.push_back({.name = "a transition", .queue = queue_, .writes = true, .available = true});
        operations.back().known[to_underlying(queue_)] = {.later_stages = stages_of(after), .visible_to = after};
    }
}

void Checker::play_use(std::uint32_t pass, const Use& use) {
    const Resource& resource = graph_->resources[use.resource];
    const std::string name = graph_->passes[pass].name + " on " + resource.name;
    std::vector<Operation>& operations = enter_memory(use.resource).operations;
    Contents& contents = contents_[use.resource];
    require(supports(queue_, use.access), name, "its queue cannot do that");
    require(contents.layout == use.layout, name, "the wrong layout");
    require(!resource.is_image || (is_same_family(contents.owner, queue_) && !contents.release), name, "not the owner");
    if (!use.discards) {
        require(!contents.is_lost, name, "the contents are lost");
        require(contents.writer == source_of(*graph_, pass, use.resource), name, "finds another pass's output");
    }

    const Mask access = to_underlying(use.access);
    for (const Operation& earlier : operations) {
        const Knowledge& known = earlier.known[to_underlying(queue_)];
        const Mask visible = (known.visible_to & ~host) | (earlier.visible_to_host ? host : 0);
        const Mask unordered =
            earlier.writes ? access & ~visible : access & to_underlying(gpu::all_writes) & ~known.later_stages;
        if (unordered) throw Fault(name + ": races with " + earlier.name);
    }
    for (Mask bit = 1; bit <= access; bit <<= 1) {
        if (!(access & bit)) continue;
        operations.push_back({.name = name, .queue = queue_, .access = bit, .writes = writes(Access{bit})});
        // For the host the queue has nothing to do but the barrier, and that is over before its later work.
        if (bit == host) operations.back().known[to_underlying(queue_)] = {.later_stages = everything, .awaited = true};
    }
    if (writes(use.access)) {
        contents.writer = pass;
        contents.is_defined = true;
        contents.is_lost = false;
    }
}

void Checker::end_graph() {
    for_each_operation([](const Operation& operation) {
        require(operation.known[0].signalled_by != never, operation.name, "may outlast the graph");
    });
    for (const auto& entry : imported_) {
        const std::string& name = graph_->resources[entry.first].name;
        const Contents& contents = contents_[entry.first];
        require(plan_->final_states[entry.first].layout == contents.layout, name, "the final layout is wrong");
        require(!contents.is_lost, name, "the contents are lost");
        require(!graph_->resources[entry.first].is_image ||
                    (is_same_family(contents.owner, Queue::graphics) && !contents.release),
                name, "is not returned to the graphics queue");
    }
    earlier_packets_ += plan_->packets.size();
}

}  // namespace lambent::graph
