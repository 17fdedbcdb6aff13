#include "assets/polygon.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/checks.h"

namespace lambent::test {
namespace {

double area_of_triangles(const std::vector<Vec2>& outline) {
    double sum = 0;
    for (const glm::uvec3& corners : triangulate(outline))
        sum += std::abs(signed_area({{outline[corners.x], outline[corners.y], outline[corners.z]}}));
    return sum;
}

// Triangles that overlapped, or lay outside, would add up to more.
TEST(Polygon, IsCoveredOnceByItsTriangles) {
    std::mt19937 random(3);
    for (int round = 0; round < 300; ++round) {
        // A skyline on a grid, which has repeated points and runs of points in line.
        std::vector<Vec2> outline{{0, 0}};
        double area = 0;
        const int width = 1 + round % 12;
        for (int x = 0; x < width; ++x) {
            const unsigned height = 1 + random() % 4;
            outline.append_range(std::array{Vec2(x, height), Vec2(x + 1, height)});
            area += height;
        }
        outline.emplace_back(width, 0);
        std::ranges::rotate(outline, outline.begin() + round % std::ssize(outline));
        if (round % 2) std::ranges::reverse(outline);
        check_outline(outline);
        ASSERT_DOUBLE_EQ(area_of_triangles(outline), area) << round;
    }
}

TEST(Polygon, MayHaveAHoleThatASlitLeadsTo) {
    const std::vector<Vec2> ring{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}};
    check_outline(ring);
    EXPECT_DOUBLE_EQ(area_of_triangles(ring), 12);
}

TEST(Polygon, KeepsAnyNumberOfHoles) {
    std::mt19937 random(5);
    for (int round = 0; round < 500; ++round) {
        // Windows in rows and columns, so that slits meet corners and run along edges. The wall has a notch.
        std::vector<Vec2> points{{0, 0}, {20, 0}, {17, 8}, {20, 16}, {0, 16}};
        std::vector<std::uint32_t> sizes{5};
        double area = signed_area(points);
        for (int cell = 0; cell < 16; ++cell) {
            if (random() % 2) continue;
            const Vec2 low(cell % 4 * 4 + 1, cell / 4 * 4 + 1);
            const Vec2 high = low + Vec2(1 + random() % 2, 1 + random() % 2);
            std::vector<Vec2> hole{low, {high.x, low.y}, high, {low.x, high.y}};
            if (random() % 2) hole.erase(hole.begin() + static_cast<int>(random() % 4));
            area -= signed_area(hole);
            if (random() % 2) std::ranges::reverse(hole);
            points.append_range(hole);
            sizes.push_back(hole.size());
        }
        std::vector<Vec2> outline;
        for (const std::uint32_t corner : bridge_holes(points, sizes)) outline.push_back(points[corner]);
        ASSERT_DOUBLE_EQ(area_of_triangles(outline), area) << round;
    }
}

TEST(Polygon, ThatCrossesItselfIsRefusedAndOneWithNoAreaIsEmpty) {
    EXPECT_TRUE(refuses([] { check_outline({{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}); }, {"crosses itself", "0 and 2"}));
    for (const auto& outline : std::vector<std::vector<Vec2>>{{}, {{1, 1}}, {{0, 0}, {1, 1}, {2, 2}}})
        EXPECT_TRUE(triangulate(outline).empty());
}

}  // namespace
}  // namespace lambent::test
