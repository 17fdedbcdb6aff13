#include "assets/polygon.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"

namespace lambent {
namespace {

// Twice the triangle's signed area. Doubles hold the products of floats exactly.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

}  // namespace

double signed_area(std::span<const Vec2> outline) {
    double sum = 0.0;
    for (std::size_t i = 2; i < outline.size(); ++i) sum += turn(outline[0], outline[i - 1], outline[i]);
    return sum / 2.0;
}

// A sweep from the left, so that an edge meets only those beside it.
void check_outline(std::span<const Vec2> outline) {
    const auto end_of = [&](std::size_t edge) { return outline[(edge + 1) % outline.size()]; };
    const auto left_of = [&](std::size_t edge) { return std::min(outline[edge].x, end_of(edge).x); };
    const auto straddles = [&](std::size_t edge, std::size_t line) {
        return turn(outline[line], end_of(line), outline[edge]) * turn(outline[line], end_of(line), end_of(edge)) < 0.0;
    };
    std::vector<std::size_t> edges(outline.size());
    std::iota(edges.begin(), edges.end(), 0);
    std::ranges::stable_sort(edges, {}, left_of);
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        const float right = std::max(outline[*edge].x, end_of(*edge).x);
        for (auto other = edge + 1; other != edges.end() && left_of(*other) <= right; ++other) {
            if (straddles(*edge, *other) && straddles(*other, *edge))
                fail("the outline crosses itself, in the edges after points {} and {}", std::min(*edge, *other),
                     std::max(*edge, *other));
        }
    }
}

// Ear clipping (Meisters 1975).
std::vector<glm::uvec3> triangulate(std::span<const Vec2> outline) {
    std::vector<std::uint32_t> ring(outline.size());
    std::iota(ring.begin(), ring.end(), 0);
    if (signed_area(outline) < 0.0) std::ranges::reverse(ring);

    std::vector<glm::uvec3> triangles;
    for (std::size_t at = 0, refused = 0; ring.size() > 2 && refused <= ring.size(); at %= ring.size()) {
        const glm::uvec3 ear(ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]);
        const Vec2 a = outline[ear.x];
        const Vec2 b = outline[ear.y];
        const Vec2 c = outline[ear.z];
        const auto intrudes = [&](std::uint32_t index) {
            const Vec2 p = outline[index];
            return turn(c, a, p) >= 0.0 && turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0 && p != a && p != b && p != c;
        };
        const double area = turn(a, b, c);
        if (area < 0.0 || (area > 0.0 && std::ranges::any_of(ring, intrudes))) {
            ++at;
            ++refused;
            continue;
        }
        if (area > 0.0) triangles.push_back(ear);
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
        // What the cut leaves flat must go before it can be taken for a corner.
        at += ring.size() - 1;
        refused = 0;
    }
    return triangles;
}

}  // namespace lambent
