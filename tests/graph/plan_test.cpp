#include <gtest/gtest.h>

#include "graph/checker.h"
#include "lambent/error.h"

namespace lambent::graph {
namespace {

using enum gpu::Access;
using gpu::Layout;
using gpu::Queue;
using Indices = std::vector<std::uint32_t>;

Use draws(std::uint32_t image) {
    return {image, color_write, Layout::attachment, true};
}
Use blends(std::uint32_t image) {
    return {image, color_write, Layout::attachment};
}
Use stores(std::uint32_t image) {
    return {image, compute_write, Layout::general, true};
}
Use samples(std::uint32_t image, gpu::Access access = fragment_read) {
    return {image, access, Layout::sampled};
}

Indices passes_of(const Packet& packet) {
    Indices passes;
    for (const Step& step : packet.steps) {
        if (step.pass) passes.push_back(*step.pass);
    }
    return passes;
}

class GraphPlan : public testing::Test {
protected:
    std::uint32_t add(Resource resource) {
        graph.resources.push_back(std::move(resource));
        return graph.resources.size() - 1;
    }
    std::uint32_t image(std::uint64_t bytes = 100, std::uint32_t kind = 0) {
        return add({.name = "image", .is_image = true, .bytes = bytes, .memory_kind = kind});
    }
    void pass(std::vector<Use> uses, Queue wish = Queue::graphics) {
        graph.passes.push_back({.name = "pass", .wish = wish, .uses = std::move(uses)});
    }
    void kept_pass(std::vector<Use> uses, Queue wish = Queue::graphics) {
        pass(std::move(uses), wish);
        graph.passes.back().has_side_effects = true;
    }
    Plan checked_plan(const Topology& topology = {0}) const {
        Plan plan = compile(graph.resources, graph.passes, topology);
        EXPECT_EQ(Checker(topology).play(graph, plan), "");
        return plan;
    }

    Graph graph;
    const std::uint32_t screen = add({.name = "screen", .is_image = true, .imported = ResourceState{}});
};

TEST_F(GraphPlan, AnEmptyGraphIsOneEmptyPacket) {
    const Plan plan = checked_plan({0, 1, 2});
    ASSERT_EQ(plan.packets.size(), 1);
    EXPECT_TRUE(plan.packets[0].steps.empty());
}

TEST_F(GraphPlan, CullsWhatIsUnreadOrOverwritten) {
    const auto color = image();
    const auto unread = image();
    pass({draws(color)});
    pass({draws(color)});
    pass({blends(color)});
    pass({samples(color), draws(unread)});
    pass({samples(color), draws(screen)});
    const Plan plan = checked_plan();
    EXPECT_EQ(passes_of(plan.packets[0]), (Indices{1, 2, 4}));
    EXPECT_FALSE(plan.slot_of[unread]);
    EXPECT_FALSE(plan.slot_of[screen]);
}

TEST_F(GraphPlan, ReadingWhatNothingWroteIsAnErrorOnlyInALivePass) {
    const auto empty = image();
    pass({samples(empty), draws(image())});
    EXPECT_NO_THROW(checked_plan());
    pass({samples(empty), draws(screen)});
    EXPECT_THROW(checked_plan(), Error);
}

TEST_F(GraphPlan, AWriteIsMadeVisibleOnceToEachKindOfRead) {
    const auto buffer = add({.name = "buffer"});
    pass({{buffer, compute_write}});
    for (const auto access : {vertex_read, vertex_read, host_read, vertex_read}) kept_pass({{buffer, access}});
    kept_pass({{buffer, copy_write}});

    const std::vector<Step> steps = checked_plan().packets[0].steps;
    Indices counts;
    for (const Step& step : steps) counts.push_back(step.barriers.size());
    ASSERT_EQ(counts, (Indices{0, 1, 0, 1, 0, 1}));
    EXPECT_EQ(steps[3].barriers[0].before, compute_write);
    EXPECT_EQ(steps[3].barriers[0].after, host_read);
    EXPECT_TRUE(any(steps[5].barriers[0].before & vertex_read));
}

TEST_F(GraphPlan, ATextureThatIsOnlyReadNeedsNoBarrierInLaterGraphs) {
    pass({draws(screen)});
    kept_pass({samples(screen)});
    graph.resources[screen].imported = checked_plan().final_states[screen];
    graph.passes.erase(graph.passes.begin());
    EXPECT_TRUE(compile(graph.resources, graph.passes, {0}).packets[0].steps[0].barriers.empty());
}

TEST_F(GraphPlan, AWishFallsBackToAQueueThatExistsAndCanDoTheWork) {
    const auto queue_given = [&](const Topology& topology) {
        for (const Packet& packet : checked_plan(topology).packets) {
            if (!passes_of(packet).empty()) return packet.queue;
        }
        throw Error("the pass is in no packet");
    };
    kept_pass({{add({.name = "buffer"}), copy_write}}, Queue::transfer);
    EXPECT_EQ(queue_given({0, 1, 2}), Queue::transfer);
    EXPECT_EQ(queue_given({0, 1}), Queue::compute);
    EXPECT_EQ(queue_given({0}), Queue::graphics);
    graph.passes[0].uses.push_back(draws(screen));
    EXPECT_EQ(queue_given({0, 1, 2}), Queue::graphics);
}

TEST_F(GraphPlan, AsyncComputeOverlapsTheGraphicsWorkThatItDoesNotNeed) {
    const auto depth = image();
    const auto shadows = image();
    const auto occlusion = image();
    pass({draws(depth)});
    pass({draws(shadows)});
    pass({samples(depth, compute_read), stores(occlusion)}, Queue::compute);
    pass({samples(shadows), samples(occlusion), draws(screen)});

    const Plan plan = checked_plan({0, 1});
    ASSERT_EQ(plan.packets.size(), 4);
    for (std::uint32_t index = 0; index < 4; ++index) EXPECT_EQ(passes_of(plan.packets[index]), Indices{index});
    EXPECT_EQ(plan.packets[1].waits, Indices{});
    EXPECT_EQ(plan.packets[2].waits, Indices{0});
    EXPECT_EQ(plan.packets[3].waits, Indices{2});

    const Barrier release = plan.packets[0].steps.back().barriers.at(0);
    EXPECT_EQ(release.resource, depth);
    EXPECT_EQ(release.to_queue, Queue::compute);
    EXPECT_EQ(release.to, Layout::sampled);
    // Within one family there is nothing to release.
    EXPECT_EQ(checked_plan({0, 0}).packets[0].steps.size(), 1);
}

TEST_F(GraphPlan, DiscardedContentsChangeFamilyWithoutATransfer) {
    const auto scratch = image();
    kept_pass({draws(scratch)});
    kept_pass({stores(scratch)}, Queue::compute);
    const Plan plan = checked_plan({0, 1});
    EXPECT_EQ(plan.packets[0].steps.size(), 1);
    const Barrier barrier = plan.packets[1].steps[0].barriers.at(0);
    EXPECT_EQ(barrier.from, Layout::undefined);
    EXPECT_EQ(barrier.from_queue, barrier.to_queue);
}

TEST_F(GraphPlan, AChainOfPassesAlternatesBetweenTwoSlots) {
    std::uint32_t latest = image(400);
    pass({draws(latest)});
    for (const std::uint64_t bytes : {300, 200, 100, 50}) {
        const auto next = image(bytes);
        pass({samples(latest), draws(next)});
        latest = next;
    }
    pass({samples(latest), draws(screen)});

    Plan plan = checked_plan();
    ASSERT_EQ(plan.slots.size(), 2);
    EXPECT_EQ(plan.slots[0].bytes + plan.slots[1].bytes, 700);

    plan.slot_of[2] = plan.slot_of[1];
    EXPECT_NE(Checker({0}).play(graph, plan), "");
}

TEST_F(GraphPlan, MemoryIsNotSharedAcrossKindsOrByWorkThatMayOverlap) {
    kept_pass({stores(image(100, 0))}, Queue::compute);
    kept_pass({draws(image(100, 0))});
    kept_pass({draws(image(100, 1))});
    EXPECT_EQ(checked_plan({0}).slots.size(), 2);

    Plan plan = checked_plan({0, 1});
    EXPECT_EQ(plan.slots.size(), 3);
    plan.slot_of[2] = plan.slot_of[1];
    EXPECT_NE(Checker({0, 1}).play(graph, plan), "");
}

TEST_F(GraphPlan, TheDrawingShowsPacketsUsesAndCulledPasses) {
    pass({draws(image())});
    pass({blends(screen)});
    graph.passes[1].name = "say \"cheese\"";
    const std::string dot = to_dot(graph.resources, graph.passes, checked_plan());
    for (const char* part : {"subgraph cluster_0", R"(pass0 [label="pass", color=grey)", R"(say \"cheese\")",
                             "resource0_1 -> pass1;", "pass1 -> resource0_2;"}) {
        EXPECT_TRUE(dot.contains(part)) << part << " is not in\n" << dot;
    }
}

}  // namespace
}  // namespace lambent::graph
