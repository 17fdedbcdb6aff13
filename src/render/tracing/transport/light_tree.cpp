#include "render/tracing/transport/light_tree.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/packing.hpp>
#include <ranges>

namespace lambent {
namespace {

struct TreeBuilder {
    std::span<const TreeLight> lights;
    DVec3 origin;
    double total_power;
    std::vector<shader::LightNode> nodes;

    // Halves them along the axis over which their middles spread furthest. Returns them as one light.
    TreeLight add(std::size_t node, std::span<std::uint32_t> items) {
        if (items.empty()) return {.reach = 0.0f};
        const bool is_leaf = 2 * node >= nodes.size();
        TreeLight all = lights[items[0]];
        if (!is_leaf) {
            Bounds middles;
            for (const std::uint32_t item : items) middles.add(lights[item].bounds.center());
            const DVec3 spread = middles.half_size();
            const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
            const std::size_t half = (items.size() + 1) / 2;
            std::ranges::nth_element(
                items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                [&](std::uint32_t item) { return std::pair(lights[item].bounds.center()[axis], item); });
            all = add(2 * node, items.first(half));
            const TreeLight other = add(2 * node + 1, items.subspan(half));
            all.bounds.add(other.bounds);
            all.power += other.power;
            if (all.power > 0.0)
                all.facing = mix(all.facing, other.facing, static_cast<float>(other.power / all.power));
            all.reach = std::max(all.reach, other.reach);
        }
        nodes[node] = {all.bounds.center() - origin,
                       all.bounds.half_size(),
                       static_cast<float>(all.power / total_power),
                       all.reach,
                       glm::packSnorm4x8(Vec4(all.facing, 0.0f)),
                       items[0]};
        return all;
    }
};

}  // namespace

std::vector<shader::LightNode> build_light_tree(std::span<const TreeLight> lights, const DVec3& origin) {
    if (lights.empty()) return {};
    const double power = std::ranges::fold_left(lights | std::views::transform(&TreeLight::power), 1e-300, std::plus());
    TreeBuilder builder{lights, origin, power, std::vector<shader::LightNode>(2 * std::bit_ceil(lights.size()))};
    std::vector<std::uint32_t> items(std::from_range, std::views::iota(0uz, lights.size()));
    builder.add(1, items);
    return std::move(builder.nodes);
}

}  // namespace lambent
