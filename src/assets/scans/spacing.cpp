#include "assets/scans/spacing.h"

#include <algorithm>
#include <numbers>
#include <ranges>

#include "core/parallel.h"

namespace lambent {
namespace {

constexpr std::size_t least_points = 256;

// Points sample a surface, so k neighbours fill a disc whose area is k times the spacing squared. The probes are spread
// by the golden ratio, which no scanner's rows fall in step with.
float spacing_of(const Geometry& cloud) {
    constexpr std::size_t neighbours = 16;
    std::array<float, 48> spacings{};
    parallel_for(spacings.size(), [&](std::size_t probe) {
        const double share = glm::fract((static_cast<double>(probe) + 0.5) * std::numbers::phi);
        const Vec3 middle =
            cloud.positions[static_cast<std::size_t>(share * static_cast<double>(cloud.positions.size()))];
        // A heap, by the square of the distance. A point that is repeated counts once.
        using Neighbour = std::pair<float, Vec3>;
        std::array<Neighbour, neighbours> nearest;
        nearest.fill({INFINITY, middle});
        for (const Vec3& position : cloud.positions) {
            const float away = dot(position - middle, position - middle);
            if (away >= nearest.front().first || away == 0.0f ||
                std::ranges::contains(nearest, position, &Neighbour::second))
                continue;
            std::ranges::pop_heap(nearest, {}, &Neighbour::first);
            nearest.back() = {away, position};
            std::ranges::push_heap(nearest, {}, &Neighbour::first);
        }
        spacings[probe] = std::sqrt(std::numbers::pi_v<float> * nearest.front().first / neighbours);
    });
    std::ranges::sort(spacings);
    const float usual = spacings[spacings.size() * 2 / 3];
    return std::isfinite(usual) ? usual : 0.0f;
}

}  // namespace

void measure_point_clouds(Model& model) {
    for (Model::Part& part : std::views::join(model.meshes)) {
        const Geometry& geometry = *part.geometry;
        if (geometry.topology != Topology::points || geometry.splats || geometry.point_spacing > 0.0f ||
            geometry.positions.size() < least_points)
            continue;
        // Nothing else has the model yet.
        const_cast<Geometry&>(geometry).point_spacing = spacing_of(geometry);
    }
}

}  // namespace lambent
