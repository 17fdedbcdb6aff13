#include <algorithm>
#include <ranges>

#include "graph/compiler.h"

namespace lambent::graph {

std::vector<std::uint32_t> live_passes(std::span<const Resource> resources, std::span<const Pass> passes) {
    // Walking backwards: whether a later live pass needs what the resource holds at this point.
    std::vector<bool> needed(resources.size());
    const auto is_seen = [&](const Use& use) {
        return any(use.access & gpu::all_writes) && (needed[use.resource] || resources[use.resource].imported);
    };

    std::vector<std::uint32_t> live;
    live.reserve(passes.size());
    for (auto index = static_cast<std::uint32_t>(passes.size()); index-- > 0;) {
        const Pass& pass = passes[index];
        if (!pass.has_side_effects && std::ranges::none_of(pass.uses, is_seen)) continue;
        live.push_back(index);
        for (const Use& use : pass.uses) needed[use.resource] = !use.discards;
    }
    std::ranges::reverse(live);
    return live;
}

}  // namespace lambent::graph
