#include "assets/polygon.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <ranges>

#include "core/text.h"

namespace lambent {
namespace {

// Twice the triangle's signed area. Doubles hold the products of floats exactly.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

using Ring = std::vector<std::uint32_t>;

// The place in an anticlockwise ring of a corner that a point inside it can see, to its right (Eberly,
// "Triangulation by Ear Clipping", 2002). Null if the point is outside.
std::optional<std::size_t> visible_corner(std::span<const Vec2> points, const Ring& ring, glm::dvec2 from) {
    const auto at = [&](std::size_t place) { return glm::dvec2(points[ring[place % ring.size()]]); };
    std::optional<std::size_t> best;
    glm::dvec2 hit(std::numeric_limits<double>::infinity(), from.y);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 a = at(i);
        const glm::dvec2 b = at(i + 1);
        if (a.y > from.y || b.y < from.y || a.y == b.y) continue;
        const double x = a.x + (from.y - a.y) / (b.y - a.y) * (b.x - a.x);
        if (x < from.x || x >= hit.x) continue;
        hit.x = x;
        best = a.y == from.y || (b.y != from.y && a.x > b.x) ? i : (i + 1) % ring.size();
    }
    if (!best) return best;

    // Other corners may hide that edge's end. Of those, the one at the least angle from the ray is in plain view.
    const glm::dvec2 end = at(*best);
    const double side = end.y < from.y ? -1.0 : 1.0;
    std::pair least(std::numeric_limits<double>::infinity(), 0.0);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 p = at(i);
        const bool is_between = p.x > from.x && p.x <= std::max(hit.x, end.x) && side * (p.y - from.y) >= 0.0 &&
                                side * turn(hit, end, p) >= 0.0 && side * turn(end, from, p) >= 0.0;
        if (!is_between) continue;
        // An earlier slit leaves a corner in the ring twice, and only one of the two faces the point.
        const glm::dvec2 before = at(i + ring.size() - 1);
        const bool left_of_last = turn(before, p, from) >= 0.0;
        const bool left_of_next = turn(p, at(i + 1), from) >= 0.0;
        const bool is_convex = turn(before, p, at(i + 1)) > 0.0;
        if (!(is_convex ? left_of_last && left_of_next : left_of_last || left_of_next)) continue;
        const std::pair slope_and_reach(std::abs(p.y - from.y) / (p.x - from.x), p.x);
        if (slope_and_reach >= least) continue;
        least = slope_and_reach;
        best = i;
    }
    return best;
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

std::vector<std::uint32_t> bridge_holes(std::span<const Vec2> points, std::span<const std::uint32_t> sizes) {
    const auto x_of = [&](std::uint32_t index) { return points[index].x; };
    Ring outline;
    std::vector<Ring> holes;
    for (std::uint32_t first = 0; const std::uint32_t& size : sizes) {
        const bool is_hole = &size != sizes.data();
        Ring ring(size);
        std::iota(ring.begin(), ring.end(), first);
        if ((signed_area(points.subspan(first, size)) < 0.0) != is_hole) std::ranges::reverse(ring);
        first += size;
        if (!is_hole) {
            outline = std::move(ring);
        } else if (size > 2) {
            std::ranges::rotate(ring, std::ranges::max_element(ring, {}, x_of));
            holes.push_back(std::move(ring));
        }
    }
    // From the right, so that no slit crosses a hole that is yet to be joined.
    std::ranges::stable_sort(holes, std::greater(), [&](const Ring& hole) { return x_of(hole[0]); });
    for (Ring& hole : holes) {
        const std::optional<std::size_t> place = visible_corner(points, outline, points[hole[0]]);
        if (!place) continue;
        hole.push_back(hole[0]);
        hole.insert(hole.begin(), outline[*place]);
        outline.insert_range(outline.begin() + static_cast<std::ptrdiff_t>(*place), hole);
    }
    return outline;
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

Vec2 flatten(const Vec3& position, const Vec3& normal) {
    const Vec3 size = abs(normal);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    return {position[(axis + 1) % 3], position[(axis + 2) % 3] * glm::sign(normal[axis])};
}

void check_concave_corners(std::size_t count) {
    constexpr std::size_t most = 10'000;
    if (count > most) fail("a concave face has more than the limit of {} corners", most);
}

void add_polygon(std::span<const std::uint32_t> ring, std::span<const Vec3> positions,
                 std::vector<std::uint32_t>& indices) {
    const auto at = [&](std::size_t corner) { return positions[ring[corner]]; };
    const auto fan_area = [&](std::size_t corner) { return cross(at(corner - 1) - at(0), at(corner) - at(0)); };
    const auto fan = std::views::iota(2uz, ring.size());
    Vec3 normal(0.0f);
    for (const std::size_t corner : fan) normal += fan_area(corner);
    if (std::ranges::none_of(fan, [&](std::size_t corner) { return dot(fan_area(corner), normal) < 0.0f; })) {
        for (const std::size_t corner : fan) indices.append_range(std::array{ring[0], ring[corner - 1], ring[corner]});
        return;
    }
    check_concave_corners(ring.size());
    std::vector<Vec2> outline(ring.size());
    for (std::size_t corner = 0; corner < ring.size(); ++corner) outline[corner] = flatten(at(corner), normal);
    for (const glm::uvec3 ear : triangulate(outline))
        indices.append_range(std::array{ring[ear.x], ring[ear.y], ring[ear.z]});
}

}  // namespace lambent
