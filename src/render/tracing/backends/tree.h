// Decides what is grouped with what in a hierarchy. The device works out the boxes.
#pragma once

#include <span>
#include <vector>

#include "lambent/math.h"

namespace lambent {

// As Bounds, but of floats, which a build has millions of.
struct Box {
    Vec3 min{std::numeric_limits<float>::max()};
    Vec3 max{std::numeric_limits<float>::lowest()};

    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    Vec3 center() const { return 0.5f * (min + max); }
};

struct Tree {
    struct Cell {
        bool is_leaf = false;
        std::uint32_t first = 0;   // a leaf's first item; a node's first child
        std::uint32_t second = 0;  // a leaf's last item; a bit for each of a node's eight places that is taken
    };

    std::vector<Cell> cells;                // level by level from the root
    std::vector<std::uint32_t> level_ends;  // at most shader::max_tree_depth levels hold nodes
};

// A leaf holds one item, or up to two. A place's bits say on which side of its node a child lies, in x, y and z.
Tree plan_tree(std::span<const Box> items, std::uint32_t leaf_size);

}  // namespace lambent
