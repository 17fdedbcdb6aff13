#include "assets/assimp/collada_nodes.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/text.h"

namespace lambent {
namespace {

constexpr std::size_t max_depth = 1000;
constexpr std::size_t max_nodes = 1 << 20;

std::string_view attribute_of(std::string_view tag, std::string_view name) {
    while (true) {
        const std::size_t open = tag.find_first_of("\"'");
        if (open == std::string_view::npos) return {};
        const std::size_t close = std::min(tag.find(tag[open], open + 1), tag.size() - 1);
        const std::string_view before = tag.substr(0, tag.find_last_not_of("= \t\r\n", open - 1) + 1);
        if (before.substr(before.find_last_of(" \t\r\n") + 1) == name) return tag.substr(open + 1, close - open - 1);
        tag.remove_prefix(close + 1);
    }
}

class NodeGraph {
public:
    explicit NodeGraph(std::string_view xml) {
        std::vector<std::size_t> open{0};
        for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at + 1)) {
            if (xml.substr(at).starts_with("<!--")) at = std::min(xml.find("-->", at), xml.size() - 1);
            const std::string_view tag = xml.substr(at + 1, xml.find_first_of("<>", at + 1) - at - 1);
            const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/", 1));
            if (name == "node" || name == "visual_scene") {
                nodes_[open.back()].children.push_back(nodes_.size());
                with_id_.try_emplace(attribute_of(tag, "id"), nodes_.size());
                with_name_.try_emplace(attribute_of(tag, "name"), nodes_.size());
                if (!tag.ends_with('/')) open.push_back(nodes_.size());
                nodes_.emplace_back();
            } else if ((name == "/node" || name == "/visual_scene") && open.size() > 1) {
                open.pop_back();
            } else if (const auto url = name == "instance_node" ? attribute_of(tag, "url") : ""; url.size() > 1) {
                nodes_[open.back()].instances.push_back(url.substr(1));
            }
        }
    }

    void unfold(std::size_t index, std::size_t depth) {
        Node& node = nodes_[index];
        if (depth + node.height > max_depth)
            fail("its nodes form a cycle, or nest deeper than the limit of {}", max_depth);
        if (node.count > 0) return;
        std::size_t count = 1;
        const auto add = [&](std::size_t child) {
            unfold(child, depth + 1);
            count += nodes_[child].count;
            node.height = std::max(node.height, nodes_[child].height + 1);
        };
        std::ranges::for_each(node.children, add);
        for (const std::string_view target : node.instances) {
            const auto& known = with_id_.contains(target) ? with_id_ : with_name_;
            if (known.contains(target)) add(known.at(target));
        }
        if (count > max_nodes) fail("its nodes unfold to more than the limit of {}", max_nodes);
        node.count = count;
    }

private:
    struct Node {
        std::vector<std::size_t> children;
        std::vector<std::string_view> instances;
        std::size_t count = 0;  // with all below it, once it is unfolded
        std::size_t height = 0;
    };

    std::vector<Node> nodes_{1};  // the first holds the others
    std::map<std::string_view, std::size_t> with_id_;
    std::map<std::string_view, std::size_t> with_name_;
};

}  // namespace

void check_collada_nodes(std::string_view file) {
    std::string xml(file);
    std::erase(xml, '\0');  // which leaves the tags of UTF-16 as they are in UTF-8
    NodeGraph(xml).unfold(0, 0);
}

}  // namespace lambent
