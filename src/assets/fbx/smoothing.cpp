#include <algorithm>
#include <numeric>

#include "assets/fbx/polygons.h"
#include "core/math.h"

namespace lambent::fbx {
namespace {

// One polygon's side of an edge.
struct HalfEdge {
    std::uint64_t ends = 0;  // the two control points, the lower first
    std::uint32_t low_corner = 0;
    std::uint32_t high_corner = 0;
    std::uint32_t groups = 0;  // two polygons that share one of these bits are smooth across the edge
};

// Tarjan's union-find, with path halving.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : above_(count) { std::ranges::iota(above_, 0u); }

    std::uint32_t root_of(std::uint32_t item) {
        while (above_[item] != item) item = above_[item] = above_[above_[item]];
        return item;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t root = root_of(b);
        above_[root_of(a)] = root;
    }

private:
    std::vector<std::uint32_t> above_;
};

std::vector<HalfEdge> half_edges_of(const Polygons& polygons, std::span<const std::int32_t> smoothing,
                                    std::span<const std::int32_t> edges) {
    std::vector<HalfEdge> halves;
    halves.reserve(polygons.corners.size());
    for (std::uint32_t polygon = 0; polygon < polygons.size(); ++polygon) {
        const std::uint32_t groups = edges.empty() && polygon < smoothing.size() ? smoothing[polygon] : 0;
        for (std::uint32_t corner = polygons.starts[polygon]; corner < polygons.starts[polygon + 1]; ++corner) {
            std::uint32_t low = corner;
            std::uint32_t high = corner + 1 < polygons.starts[polygon + 1] ? corner + 1 : polygons.starts[polygon];
            if (polygons.corners[low] > polygons.corners[high]) std::swap(low, high);
            halves.push_back({std::uint64_t{polygons.corners[low]} << 32 | polygons.corners[high], low, high, groups});
        }
    }
    for (const auto [corner, is_smooth] : std::views::zip(edges, smoothing)) {
        if (corner >= 0 && corner < std::ssize(halves)) halves[corner].groups = is_smooth != 0;
    }
    return halves;
}

}  // namespace

Layer<Vec3> smooth_normals(const Polygons& polygons, std::span<const std::int32_t> smoothing,
                           std::span<const std::int32_t> edges) {
    std::vector<HalfEdge> halves = half_edges_of(polygons, smoothing, edges);
    std::ranges::stable_sort(halves, {}, &HalfEdge::ends);
    DisjointSets fans(halves.size());  // corners that share a normal
    for (std::size_t i = 1; i < halves.size(); ++i) {
        const HalfEdge& a = halves[i - 1];
        const HalfEdge& b = halves[i];
        // A file lists an edge once, for either of its sides.
        if (a.ends != b.ends || (edges.empty() ? a.groups & b.groups : a.groups | b.groups) == 0) continue;
        fans.join(a.low_corner, b.low_corner);
        fans.join(a.high_corner, b.high_corner);
    }

    Layer<Vec3> normals{.values = std::vector(halves.size(), Vec3(0.0f))};
    for (std::uint32_t polygon = 0; polygon < polygons.size(); ++polygon) {
        const Vec3 area = polygons.area_of(polygon);
        for (std::uint32_t corner = polygons.starts[polygon]; corner < polygons.starts[polygon + 1]; ++corner)
            normals.values[normals.indices.emplace_back(fans.root_of(corner))] += area;
    }
    return normals;
}

}  // namespace lambent::fbx
