// The frame graph's compiler: a pure function from what passes use to what must be submitted.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "gpu/types.h"

namespace lambent::graph {

// The family of each queue that the device has. There is always a graphics queue.
using Topology = std::array<std::optional<std::uint32_t>, gpu::queue_count>;

// What a resource that outlives a graph carries into the next.
struct ResourceState {
    gpu::Layout layout = gpu::Layout::undefined;
    gpu::Access unfinished = gpu::Access::none;  // what the next conflicting use must wait for
    gpu::Access visible = gpu::Access::none;     // the reads that may follow the last write with no barrier
};

struct Resource {
    std::string name;
    bool is_image = false;  // one family at a time owns an image; all share a buffer
    // Set if it outlives the graph. Then writing it keeps a pass alive. It starts and ends on the graphics queue, and
    // all the work of one graph on other queues is over before the next begins.
    std::optional<ResourceState> imported;
    // Of a transient one. Two may share memory if their kinds are equal.
    std::uint64_t bytes = 0;
    std::uint32_t memory_kind = 0;
};

// A pass names each resource once.
struct Use {
    std::uint32_t resource = 0;
    gpu::Access access = gpu::Access::none;
    gpu::Layout layout = gpu::Layout::undefined;
    bool discards = false;  // a write that needs nothing of the earlier contents
};

struct Pass {
    std::string name;
    gpu::Queue wish = gpu::Queue::graphics;  // transfer falls back to compute, and compute to graphics
    std::vector<Use> uses;
    bool has_side_effects = false;  // it is never culled
    bool ends_submit = false;       // it runs long, and a driver resets a device whose one submit takes too long
};

// With two different queues it is one half of an ownership transfer: `before` is none in the acquiring half, and
// `after` in the releasing one.
struct Barrier {
    std::uint32_t resource = 0;
    gpu::Access before = gpu::Access::none;
    gpu::Access after = gpu::Access::none;
    gpu::Layout from = gpu::Layout::undefined;
    gpu::Layout to = gpu::Layout::undefined;
    gpu::Queue from_queue = gpu::Queue::graphics;
    gpu::Queue to_queue = gpu::Queue::graphics;
};

struct Step {
    std::vector<Barrier> barriers;      // recorded together, before the pass
    std::optional<std::uint32_t> pass;  // none where there are only barriers
};

// One submission. It starts once the packets that it waits for are complete, with all their writes visible.
struct Packet {
    gpu::Queue queue = gpu::Queue::graphics;
    std::vector<std::uint32_t> waits;  // earlier packets of other queues
    std::vector<Step> steps;
};

// A block of memory that transient resources use in turn.
struct Slot {
    std::uint64_t bytes = 0;
    std::uint32_t memory_kind = 0;
};

struct Plan {
    // In the order of submission. The first and the last are on the graphics queue, and all others run between the
    // end of the first and the end of the last. Either may have no steps.
    std::vector<Packet> packets;
    std::vector<Slot> slots;
    std::vector<std::optional<std::uint32_t>> slot_of;  // by resource; none if it is imported or unused
    std::vector<ResourceState> final_states;            // by resource; for the imported ones
};

// Passes take effect in the order given. Throws if a live pass reads a transient resource that nothing has written.
Plan compile(std::span<const Resource> resources, std::span<const Pass> passes, const Topology& topology);

// The passes and resources as a Graphviz graph, with packets as clusters and culled passes in grey.
std::string to_dot(std::span<const Resource> resources, std::span<const Pass> passes, const Plan& plan);

}  // namespace lambent::graph
