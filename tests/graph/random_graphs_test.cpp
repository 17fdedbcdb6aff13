#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "graph/checker.h"

namespace lambent::graph {
namespace {

using enum gpu::Access;
using gpu::Layout;
using gpu::Queue;

const Topology one_queue{0};
const Topology three_families{0, 1, 2};
const Topology topologies[] = {one_queue, three_families, {0, 1}, {0, {}, 1}, {0, 0, 0}, {0, 0, 1}, {0, 1, 1}};

// Ways to use a resource, ordered so that a queue can do those up to its entry in `reach`.
struct Repertoire {
    std::vector<Use> ways;
    std::array<std::size_t, gpu::queue_count> reach;
};

const Repertoire image_ways{{{.access = copy_read, .layout = Layout::copy_source},
                             {.access = copy_write, .layout = Layout::copy_target},
                             {.access = compute_read, .layout = Layout::sampled},
                             {.access = compute_read, .layout = Layout::general},
                             {.access = compute_write, .layout = Layout::general},
                             {.access = compute_read | compute_write, .layout = Layout::general},
                             {.access = fragment_read, .layout = Layout::sampled},
                             {.access = vertex_read | fragment_read, .layout = Layout::sampled},
                             {.access = color_write, .layout = Layout::attachment},
                             {.access = depth_write, .layout = Layout::attachment},
                             {.access = depth_read, .layout = Layout::attachment}},
                            {11, 6, 2}};
const Repertoire buffer_ways{{{.access = copy_read},
                              {.access = copy_write},
                              {.access = host_read},
                              {.access = compute_read},
                              {.access = compute_write},
                              {.access = indirect_read},
                              {.access = indirect_read | compute_read | compute_write},
                              {.access = index_read | vertex_read},
                              {.access = fragment_read},
                              {.access = fragment_read | fragment_write}},
                             {10, 7, 3}};

class GraphMaker {
public:
    explicit GraphMaker(std::uint32_t seed) : random_(seed) {
        for (std::uint32_t index = 0; index < 14; ++index) {
            Resource resource{.name = "resource " + std::to_string(index), .is_image = index % 2 == 0};
            if (index < 4) resource.imported.emplace();
            resource.bytes = 1 + below(1000);
            resource.memory_kind = below(2);
            resources_.push_back(resource);
        }
    }

    Graph next() {
        Graph graph{.resources = resources_};
        std::vector<bool> written(resources_.size());
        for (std::uint32_t count = 1 + below(20), index = 0; index < count; ++index) {
            Pass pass{.name = "pass " + std::to_string(index),
                      .wish = static_cast<Queue>(below(3)),
                      .has_side_effects = below(4) == 0};
            for (std::uint32_t tries = 1 + below(5); tries > 0 || pass.uses.empty(); tries -= tries > 0) {
                // The transient ones come from a window that slides, so that lifetimes end and memory is shared.
                const std::uint32_t resource = below(3) == 0 ? below(4) : 4 + 7 * index / count + below(4);
                const Repertoire& repertoire = resources_[resource].is_image ? image_ways : buffer_ways;
                const Queue level = below(20) == 0 ? Queue::graphics : pass.wish;
                Use use = repertoire.ways[below(repertoire.reach[std::to_underlying(level)])];
                const bool writes = any(use.access & gpu::all_writes);
                if (std::ranges::contains(pass.uses, resource, &Use::resource)) continue;
                if (!writes && !written[resource] && !resources_[resource].imported) continue;
                use.resource = resource;
                use.discards = writes && below(2) == 0;
                written[resource] = true;
                pass.uses.push_back(use);
            }
            graph.passes.push_back(pass);
        }
        return graph;
    }

    void carry_over(const Plan& plan) {
        for (std::size_t index = 0; index < resources_.size(); ++index) {
            if (resources_[index].imported) resources_[index].imported = plan.final_states[index];
        }
    }

private:
    std::uint32_t below(std::size_t limit) { return random_() % limit; }

    std::mt19937 random_;
    std::vector<Resource> resources_;
};

TEST(RandomGraphs, EveryHazardIsOrderedOnEveryTopologyAndFromGraphToGraph) {
    for (const Topology& topology : topologies) {
        for (std::uint32_t seed = 0; seed < 150; ++seed) {
            GraphMaker maker(seed);
            Checker checker(topology);
            for (int frame = 0; frame < 3; ++frame) {
                const Graph graph = maker.next();
                const Plan plan = compile(graph.resources, graph.passes, topology);
                ASSERT_EQ(checker.play(graph, plan), "")
                    << "topology " << &topology - topologies << ", seed " << seed << ", frame " << frame << '\n'
                    << to_dot(graph.resources, graph.passes, plan);
                ASSERT_TRUE(topology != one_queue || plan.packets.size() == 1);
                maker.carry_over(plan);
            }
        }
    }
}

// Takes each item out of a part of the plan in turn. That the checker then objects shows both that it is alert and
// that the plan has nothing to spare. Returns how many it tried.
template <class Item>
std::size_t expect_each_is_needed(std::vector<Item>& items, const Graph& graph, const Plan& plan,
                                  const Topology& topology) {
    const std::vector<Item> whole = items;
    for (std::size_t index = 0; index < whole.size(); ++index) {
        items.erase(items.begin() + index);
        EXPECT_NE(Checker(topology).play(graph, plan), "");
        items = whole;
    }
    return whole.size();
}

TEST(RandomGraphs, NoBarrierOnOneQueueCanBeRemoved) {
    std::size_t tried = 0;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Graph graph = GraphMaker(seed).next();
        Plan plan = compile(graph.resources, graph.passes, one_queue);
        for (Step& step : plan.packets[0].steps) tried += expect_each_is_needed(step.barriers, graph, plan, one_queue);
    }
    EXPECT_GT(tried, 300);
}

// No frame does that. Each such pass waits for the writer, though the host needs only one to.
bool reads_back_twice(const Graph& graph) {
    std::vector<int> reads(graph.resources.size());
    for (const Pass& pass : graph.passes) {
        for (const Use& use : pass.uses) reads[use.resource] += use.access == host_read;
    }
    return std::ranges::max(reads) > 1;
}

TEST(RandomGraphs, NoWaitOrHalfOfATransferCanBeRemoved) {
    std::size_t waits = 0;
    std::size_t halves = 0;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Graph graph = GraphMaker(seed).next();
        if (reads_back_twice(graph)) continue;
        Plan plan = compile(graph.resources, graph.passes, three_families);
        for (Packet& packet : plan.packets) {
            waits += expect_each_is_needed(packet.waits, graph, plan, three_families);
            for (Step& step : packet.steps) {
                if (!step.pass) halves += expect_each_is_needed(step.barriers, graph, plan, three_families);
            }
        }
    }
    EXPECT_GT(waits, 150);
    EXPECT_GT(halves, 50);
}

TEST(RandomGraphs, TransientResourcesShareMemory) {
    std::size_t tenants = 0;
    std::size_t slots = 0;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        const Graph graph = GraphMaker(seed).next();
        const Plan plan = compile(graph.resources, graph.passes, three_families);
        tenants += std::ranges::count_if(plan.slot_of, [](const auto& slot) { return slot.has_value(); });
        slots += plan.slots.size();
    }
    // Otherwise the proof above would say little about aliasing.
    EXPECT_GT(tenants, slots + 30);
}

}  // namespace
}  // namespace lambent::graph
