#include "render/tracing/backends/tree.h"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "core/math.h"
#include "lambent/error.h"
#include "render/tracing/backends/records.h"

namespace lambent {
namespace {

constexpr std::uint32_t width = 8;

// Half of it, to which the probability that a ray meets the box is proportional.
float area_of(const Box& box) {
    const Vec3 size = box.max - box.min;
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Item {
    Box box;
    std::uint32_t id = 0;
};

// Moves the items on one side of the cheapest plane to the front, and counts them (Wald 2007). 0 if none parts them.
std::size_t split_by_area(std::span<Item> items, const Box& centers, std::uint32_t leaf_size) {
    constexpr int most_bins = 16;
    struct Bin {
        Box box;
        std::uint32_t count = 0;

        void add(const Bin& other) {
            box.add(other.box);
            count += other.count;
        }
    };
    const auto cost_of = [&](const Bin& bin) {
        return area_of(bin.box) * static_cast<float>(divide_up(bin.count, leaf_size));
    };
    const int bin_count = static_cast<int>(std::min<std::size_t>(most_bins, items.size()));
    const Vec3 scale = 0.999f * static_cast<float>(bin_count) / max(centers.max - centers.min, 1e-30f);
    const auto bins_of = [&](const Item& item) {
        return clamp(glm::ivec3((item.box.center() - centers.min) * scale), 0, bin_count - 1);
    };

    std::array<std::array<Bin, most_bins>, 3> bins;
    for (const Item& item : items) {
        const glm::ivec3 own = bins_of(item);
        for (int axis = 0; axis < 3; ++axis) bins[axis][own[axis]].add({item.box, 1});
    }
    float least = std::numeric_limits<float>::infinity();
    int best_axis = 0;
    int best_plane = 0;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<float, most_bins> beyond{};
        Bin side;
        for (int plane = bin_count - 1; plane > 0; --plane) {
            side.add(bins[axis][plane]);
            beyond[plane] = cost_of(side);
        }
        side = {};
        for (int plane = 1; plane < bin_count; ++plane) {
            side.add(bins[axis][plane - 1]);
            const float cost = cost_of(side) + beyond[plane];
            if (side.count > 0 && side.count < items.size() && cost < least)
                std::tie(least, best_axis, best_plane) = std::tuple(cost, axis, plane);
        }
    }
    return std::ranges::partition(items, [&](const Item& item) { return bins_of(item)[best_axis] < best_plane; })
               .begin() -
           items.begin();
}

std::size_t split_in_half(std::span<Item> items, const Box& centers) {
    const Vec3 size = centers.max - centers.min;
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                             [&](const Item& item) { return item.box.center()[axis]; });
    return items.size() / 2;
}

// Builds a binary tree, and then merges its nodes so that the wide ones have the least area (Ylitie et al. 2017).
class Planner {
public:
    // Below that many binary levels it only halves, which bounds the depth.
    Planner(std::span<const Box> boxes, std::uint32_t leaf_size, int free_levels) : leaf_size_(leaf_size) {
        items_.reserve(boxes.size());
        for (const Box& box : boxes) items_.push_back({box, static_cast<std::uint32_t>(items_.size())});
        forks_.reserve(2 * boxes.size());
        forks_.emplace_back();
        divide(0, items_, free_levels);
    }

    Tree widen() const {
        Tree tree;
        std::vector<std::uint32_t> queue{0};
        while (tree.cells.size() < queue.size()) {
            tree.level_ends.push_back(queue.size());
            while (tree.cells.size() < tree.level_ends.back()) {
                const Fork& fork = forks_[queue[tree.cells.size()]];
                tree.cells.push_back(fork.left == 0 ? fork.leaf : make_node(fork, queue));
            }
        }
        return tree;
    }

private:
    struct Fork {
        Box box;
        std::uint32_t left = 0;  // the right one follows; 0 in a leaf
        Tree::Cell leaf;
        std::array<float, width> costs{};  // of all below it, as at most so many trees
    };

    void divide(std::uint32_t index, std::span<Item> items, int free_levels) {
        Fork fork;
        Box centers;
        for (const Item& item : items) {
            fork.box.add(item.box);
            centers.add({item.box.center(), item.box.center()});
        }
        if (items.size() <= leaf_size_) {
            fork.leaf = {true, items.front().id, items.back().id};
        } else {
            std::size_t count = free_levels > 0 ? split_by_area(items, centers, leaf_size_) : 0;
            if (count == 0) count = split_in_half(items, centers);
            fork.left = forks_.size();
            forks_.resize(forks_.size() + 2);
            divide(fork.left, items.first(count), free_levels - 1);
            divide(fork.left + 1, items.subspan(count), free_levels - 1);
            // Where nothing has any area, fewer nodes are still better.
            fork.costs[1] = std::max(area_of(fork.box), 1e-30f) + share_out(fork, width).first;
            for (std::uint32_t trees = 2; trees < width; ++trees)
                fork.costs[trees] = std::min(fork.costs[trees - 1], share_out(fork, trees).first);
        }
        forks_[index] = fork;
    }

    // The least cost of a fork's two sides as so many trees, and how many of those the left one has.
    std::pair<float, std::uint32_t> share_out(const Fork& fork, std::uint32_t trees) const {
        std::pair best(std::numeric_limits<float>::infinity(), trees / 2);
        for (std::uint32_t left = 1; left < trees; ++left) {
            const float cost = forks_[fork.left].costs[left] + forks_[fork.left + 1].costs[trees - left];
            if (cost < best.first) best = {cost, left};
        }
        return best;
    }

    void collect(const Fork& fork, std::uint32_t trees, std::vector<std::uint32_t>& roots) const {
        const std::uint32_t left = share_out(fork, trees).second;
        for (const auto& [side, share] : {std::pair(fork.left, left), std::pair(fork.left + 1, trees - left)}) {
            const Fork& child = forks_[side];
            if (child.left == 0 || child.costs[share] == child.costs[1]) {
                roots.push_back(side);
            } else {
                collect(child, share, roots);
            }
        }
    }

    // The child that lies farthest towards a free corner takes it, and so on.
    Tree::Cell make_node(const Fork& fork, std::vector<std::uint32_t>& queue) const {
        std::vector<std::uint32_t> children;
        collect(fork, width, children);
        Tree::Cell node{false, static_cast<std::uint32_t>(queue.size()), 0};
        std::array<std::uint32_t, width> places{};
        while (!children.empty()) {
            std::optional<std::tuple<float, std::uint32_t, std::uint32_t>> best;
            for (const std::uint32_t child : children) {
                const Vec3 offset = forks_[child].box.center() - fork.box.center();
                for (std::uint32_t place = 0; place < width; ++place) {
                    const float score = dot(offset, Vec3(place & 1 ? 1 : -1, place & 2 ? 1 : -1, place & 4 ? 1 : -1));
                    if (places[place] == 0 && (!best || score > get<0>(*best))) best = {score, child, place};
                }
            }
            const auto [score, child, place] = best.value_or({});
            places[place] = child;
            node.second |= 1u << place;
            std::erase(children, child);
        }
        std::ranges::copy_if(places, std::back_inserter(queue), [](std::uint32_t child) { return child != 0; });
        return node;
    }

    std::uint32_t leaf_size_;
    std::vector<Item> items_;
    std::vector<Fork> forks_;
};

}  // namespace

Tree plan_tree(std::span<const Box> items, std::uint32_t leaf_size) {
    if (items.empty()) return {{{}}, {1}};
    for (const int free_levels : {64, 12, 0}) {
        Tree tree = Planner(items, leaf_size, free_levels).widen();
        if (tree.level_ends.size() <= shader::max_tree_depth + 1) return tree;
    }
    throw Error("the scene is too large to trace rays in");
}

}  // namespace lambent
