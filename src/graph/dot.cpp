#include "core/text.h"
#include "graph/plan.h"

namespace lambent::graph {
namespace {

constexpr std::array<std::string_view, gpu::queue_count> queue_names{"graphics", "compute", "transfer"};

std::string escaped(std::string_view name) {
    std::string result;
    for (const char letter : name) {
        if (letter == '"' || letter == '\\') result += '\\';
        result += letter;
    }
    return result;
}

std::string draw_packets(std::span<const Pass> passes, const Plan& plan) {
    std::string dot;
    std::vector<bool> is_live(passes.size());
    for (std::size_t index = 0; index < plan.packets.size(); ++index) {
        const Packet& packet = plan.packets[index];
        dot += text("  subgraph cluster_{} {{\n", index);
        dot += text("    packet{0} [label=\"{0}: {1}\", shape=plain];\n", index,
                    queue_names[std::to_underlying(packet.queue)]);
        for (const Step& step : packet.steps) {
            if (!step.pass) continue;
            is_live[*step.pass] = true;
            dot += text("    pass{} [label=\"{}\"];\n", *step.pass, escaped(passes[*step.pass].name));
        }
        dot += "  }\n";
        for (const std::uint32_t wait : packet.waits)
            dot += text("  packet{} -> packet{} [style=dashed];\n", wait, index);
    }
    for (std::size_t index = 0; index < passes.size(); ++index) {
        if (is_live[index]) continue;
        dot += text("  pass{} [label=\"{}\", color=grey, fontcolor=grey];\n", index, escaped(passes[index].name));
    }
    return dot;
}

// Each write makes a new version of its resource, so that the drawing has no cycles.
std::string draw_uses(std::span<const Resource> resources, std::span<const Pass> passes, const Plan& plan) {
    std::string dot;
    std::vector<int> versions(resources.size());
    const auto add_version = [&](std::uint32_t index) {
        const std::optional<std::uint32_t> slot = plan.slot_of[index];
        const std::string home = slot ? text("slot {}", *slot) : resources[index].imported ? "imported" : "unused";
        dot += text("  resource{}_{} [label=\"{}\\n{}\", shape=ellipse];\n", index, ++versions[index],
                    escaped(resources[index].name), home);
    };
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
        for (const Use& use : passes[pass].uses) {
            const int& version = versions[use.resource];
            if (!use.discards && version == 0 && resources[use.resource].imported) add_version(use.resource);
            if (!use.discards && version > 0) dot += text("  resource{}_{} -> pass{};\n", use.resource, version, pass);
            if (!any(use.access & gpu::all_writes)) continue;
            add_version(use.resource);
            dot += text("  pass{} -> resource{}_{};\n", pass, use.resource, version);
        }
    }
    return dot;
}

}  // namespace

std::string to_dot(std::span<const Resource> resources, std::span<const Pass> passes, const Plan& plan) {
    return text("digraph frame {{\n  node [shape=box];\n{}{}}}\n", draw_packets(passes, plan),
                draw_uses(resources, passes, plan));
}

}  // namespace lambent::graph
