// The tree of an FBX file's models, and what each of them holds.
#pragma once

#include "assets/fbx/take.h"

namespace lambent::fbx {

struct Node {
    enum class Content { nothing, mesh, camera, light };
    enum class Detail { ordinary, finest, coarser };  // as a child of a level-of-detail group

    const Object* model = nullptr;
    std::optional<std::uint32_t> parent;
    std::vector<std::uint32_t> children;
    Content content = Content::nothing;
    const Object* attribute = nullptr;  // describes the content; before version 7000 it is the model itself
    // The geometric transform, which children do not inherit. It also turns a camera or a light to face -Z.
    DMat4 node_from_content{1.0};
    // The content needs a node of its own, so that its transform or its visibility does not pass to others.
    bool holds_content_apart = false;
    std::optional<std::uint32_t> aim;  // the node that a camera or a light looks at

    Detail detail = Detail::ordinary;
    bool hides_children = true;     // false if some node below does not inherit visibility
    bool is_forced_hidden = false;  // by a display layer, or by a parent that cannot hide all its children
    bool has_scale_undone = false;  // by some child's inherit type

    // Above 0.5 it is shown.
    Signal visibility(const Take& take) const;
};

struct Hierarchy {
    explicit Hierarchy(const Document& document);

    std::vector<Node> nodes;  // parents first
    std::unordered_map<const Object*, std::uint32_t> index_of;
    DMat3 axes{1.0};  // turns the file's so that +Y is up
    double metres_per_unit = 0.01;
};

}  // namespace lambent::fbx
