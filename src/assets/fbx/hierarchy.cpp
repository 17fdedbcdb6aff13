#include "assets/fbx/hierarchy.h"

#include <algorithm>

#include "core/text.h"

namespace lambent::fbx {
namespace {

DMat3 axes_of(const Object& settings) {
    const auto direction = [&](const std::string& name, int fallback) {
        const int axis = std::clamp(settings.integer(name, fallback), 0, 2);
        return DMat3(settings.number(name + "Sign", 1) < 0 ? -1.0 : 1.0)[axis];
    };
    const DVec3 up = direction("UpAxis", 1);
    DVec3 right = direction("CoordAxis", 0);
    DVec3 front = direction("FrontAxis", 2);
    // Some files state only which way is up.
    if (dot(right, up) != 0.0) right = up.x == 0.0 ? DVec3(1, 0, 0) : DVec3(0, -up.x, 0);
    if (dot(front, up) != 0.0 || dot(front, right) != 0.0) front = cross(right, up);
    return transpose(DMat3(right, up, front));
}

const Object* parent_of(const Object& model) {
    for (const auto& [object, property] : model.destinations) {
        if (object->kind == "Model" && property.empty()) return object;
    }
    return nullptr;
}

void find_content(Node& node) {
    std::vector<const Object*> candidates = node.model->sources_of("Geometry");
    candidates.append_range(node.model->sources_of("NodeAttribute"));
    candidates.push_back(node.model);
    for (const Object* candidate : candidates) {
        if (candidate->subtype == "Mesh" && (*candidate->record)["Vertices"]) node.content = Node::Content::mesh;
        if (candidate->subtype == "Light") node.content = Node::Content::light;
        // The producer cameras are the views of the editor's own windows.
        if (candidate->subtype == "Camera" && !node.model->name.starts_with("Producer "))
            node.content = Node::Content::camera;
        if (node.content == Node::Content::nothing) continue;
        node.attribute = candidate;
        return;
    }
}

DMat4 content_transform(const Node& node) {
    const Object& model = *node.model;
    const Transform geometric{model.vector("GeometricTranslation", 0),
                              rotation_of(model.vector("GeometricRotation", 0)), model.vector("GeometricScaling", 1)};
    // In FBX a camera looks along +X, and a light shines along -Y.
    const DVec3 turn(node.content == Node::Content::light ? -90 : 0, node.content == Node::Content::camera ? -90 : 0,
                     0);
    return geometric.matrix() * mat4_cast(rotation_of(turn));
}

bool is_in_hidden_layer(const Object& model) {
    return std::ranges::any_of(model.destinations, [](const Object::Link& link) {
        return link.object->subtype == "DisplayLayer" && link.object->integer("Show", 1) == 0;
    });
}

bool inherits_visibility(const Node& node) {
    return node.model->integer("Visibility Inheritance", 1) != 0;
}

void settle_visibility(std::vector<Node>& nodes) {
    for (const Node& node : nodes | std::views::reverse) {
        if (node.parent && (!node.hides_children || !inherits_visibility(node)))
            nodes[*node.parent].hides_children = false;
    }
    for (Node& node : nodes) {
        node.is_forced_hidden = is_in_hidden_layer(*node.model);
        if (!node.parent) continue;
        const Node& parent = nodes[*node.parent];
        if (parent.model->subtype == "LodGroup")
            node.detail = &node == &nodes[parent.children[0]] ? Node::Detail::finest : Node::Detail::coarser;
        if (node.detail == Node::Detail::coarser) node.hides_children = true;
        if (!parent.hides_children && inherits_visibility(node) && parent.visibility({}).rest.x <= 0.5)
            node.is_forced_hidden = true;
    }
}

}  // namespace

Signal Node::visibility(const Take& take) const {
    // A level's own visibility tells only how far away the author's camera was.
    if (detail == Detail::coarser || is_forced_hidden) return {DVec3(0.0)};
    return detail == Detail::finest ? Signal{DVec3(1.0)} : take.signal(*model, "Visibility", 1.0);
}

Hierarchy::Hierarchy(const Document& document) : axes(axes_of(document.settings())) {
    if (const double centimetres = document.settings().number("UnitScaleFactor", 1); centimetres > 0.0)
        metres_per_unit = 0.01 * centimetres;

    std::unordered_map<const Object*, const Object*> parents;
    const auto add = [&](const Object& model, std::optional<std::uint32_t> parent) {
        if (!index_of.try_emplace(&model, nodes.size()).second) return;
        if (parent) nodes[*parent].children.push_back(nodes.size());
        nodes.push_back({.model = &model, .parent = parent});
    };
    for (const Object& model : document.all("Model")) {
        parents[&model] = parent_of(model);
        if (!parents[&model]) add(model, std::nullopt);
    }
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        for (const Object* child : nodes[index].model->sources_of("Model")) {
            if (parents[child] == nodes[index].model) add(*child, index);
        }
    }
    for (const Object& model : document.all("Model")) {
        if (!index_of.contains(&model)) fail("node \"{}\" is in or below a cycle of nodes", model.name);
    }

    settle_visibility(nodes);
    for (Node& node : nodes) {
        if (node.parent && node.model->integer("InheritType", 1) == 2) nodes[*node.parent].has_scale_undone = true;
        find_content(node);
        if (node.content == Node::Content::nothing) continue;
        node.node_from_content = content_transform(node);
        for (const auto& [target, property] : node.model->sources) {
            if (property == "LookAtProperty" && target->kind == "Model" && node.content != Node::Content::mesh)
                node.aim = index_of.at(target);
        }
    }
}

}  // namespace lambent::fbx
