#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/text.h"

namespace lambent {

// Instances of instances multiply, and may form a cycle. This counts them before any copy is made.
template <class Node>
class Instancing {
public:
    static constexpr std::size_t max_depth = 1000;
    static constexpr std::size_t max_nodes = 1 << 20;

    // The function is called once for each node.
    explicit Instancing(std::function<std::vector<Node>(const Node&)> children_of)
        : children_of_(std::move(children_of)) {}

    static void check_count(std::size_t count) {
        if (count > max_nodes) fail("its nodes unfold to more than the limit of {}", max_nodes);
    }

    // The node and all below it. Throws if they pass a limit.
    std::size_t count(const Node& node) { return measure(node, 0).count; }
    // Of a node that has been counted.
    const std::vector<Node>& children(const Node& node) const { return branches_.at(node).children; }

private:
    struct Branch {
        std::vector<Node> children;
        std::size_t count = 0;  // 0 until all below it are known
        std::size_t height = 0;
    };

    const Branch& measure(const Node& node, std::size_t depth) {
        const auto [entry, is_new] = branches_.try_emplace(node);
        Branch& branch = entry->second;
        if ((!is_new && branch.count == 0) || depth + branch.height > max_depth)
            fail("its nodes form a cycle, or nest deeper than the limit of {}", max_depth);
        if (!is_new) return branch;
        branch.children = children_of_(node);
        std::size_t total = 1;
        for (const Node& child : branch.children) {
            const Branch& below = measure(child, depth + 1);
            branch.height = std::max(branch.height, below.height + 1);
            check_count(total += below.count);
        }
        branch.count = total;
        return branch;
    }

    std::function<std::vector<Node>(const Node&)> children_of_;
    std::map<Node, Branch> branches_;
};

}  // namespace lambent
