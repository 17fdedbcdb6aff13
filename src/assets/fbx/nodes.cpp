#include "assets/fbx/nodes.h"

#include <algorithm>
#include <set>

#include "assets/fbx/optics.h"
#include "assets/fbx/rig.h"
#include "core/text.h"

namespace lambent::fbx {
namespace {

void decide_where_content_goes(Hierarchy& hierarchy, std::span<const MeshUse> uses) {
    std::set<const Object*> bones;
    for (const MeshUse& use : uses) bones.insert_range(use.clusters | std::views::transform(&Cluster::bone));
    for (const auto& [node, use] : std::views::zip(hierarchy.nodes, uses)) {
        if (node.content == Node::Content::nothing) continue;
        node.node_from_content *= Transform{use.origin}.matrix();
        const bool has_followers = !node.children.empty() || bones.contains(node.model);
        node.holds_content_apart = !node.hides_children || (has_followers && node.node_from_content != DMat4(1.0));
    }
}

std::uint32_t add_child(Model& model, std::uint32_t parent, std::string name, const Transform& transform) {
    const DMat4 matrix = transform.matrix();
    if (!std::isfinite(dot(matrix * DVec4(1.0), DVec4(1.0)))) fail("node \"{}\": its transform is not finite", name);
    model.nodes[parent].children.push_back(model.nodes.size());
    model.nodes.push_back({.name = std::move(name), .transform = transform});
    return model.nodes.size() - 1;
}

// The last joint is the mesh's own node, which carries the vertices that no bone does.
Model::Skeleton skeleton_of(const Hierarchy& hierarchy, std::span<const Placed> placed, std::size_t index,
                            std::span<const DMat4> world) {
    Model::Skeleton skeleton;
    for (const Cluster& cluster : placed[index].use.clusters) {
        const std::uint32_t joint = placed[hierarchy.index_of.at(cluster.bone)].node;
        skeleton.joints.push_back(joint);
        skeleton.inverse_binds.emplace_back(cluster.bone_from_node
                                                ? *cluster.bone_from_node * hierarchy.nodes[index].node_from_content
                                                : inverse(world[joint]) * world[placed[index].content]);
        if (!std::isfinite(dot(skeleton.inverse_binds.back() * Vec4(1.0f), Vec4(1.0f))))
            fail("bone \"{}\": its bind matrix is not finite", cluster.bone->name);
    }
    skeleton.joints.push_back(placed[index].content);
    skeleton.inverse_binds.emplace_back(1.0f);
    return skeleton;
}

}  // namespace

std::vector<Placed> add_nodes(const Document& document, Hierarchy& hierarchy, std::vector<MeshUse> uses, Model& model) {
    decide_where_content_goes(hierarchy, uses);
    const Take rest;
    const Rig rig(document, hierarchy, rest);
    std::vector<DMat4> world{DMat4(hierarchy.metres_per_unit * hierarchy.axes)};  // for each of the model's nodes
    model.nodes.push_back({.transform = Transform::from_matrix(world[0])});

    std::vector<Placed> placed;
    for (const auto& [node, use] : std::views::zip(hierarchy.nodes, uses)) {
        const auto add = [&](std::uint32_t parent, std::string name, const Transform& transform) {
            world.push_back(world[parent] * transform.matrix());
            return add_child(model, parent, std::move(name), transform);
        };
        const std::uint32_t own =
            add(node.parent ? placed[*node.parent].node : 0, node.model->name, rig.transform_at(placed.size(), 0.0));
        Placed& place = placed.emplace_back(Placed{.node = own, .content = own, .use = std::move(use)});
        if (node.holds_content_apart)
            place.content = add(own, node.model->name + "Shape", Transform::from_matrix(node.node_from_content));
        if (node.hides_children || node.holds_content_apart) {
            place.hidden_by = node.hides_children ? own : place.content;
            model.nodes[*place.hidden_by].visible = node.visibility(rest).rest.x > 0.5;
        }
    }

    for (std::size_t index = 0; index < placed.size(); ++index) {
        Node& node = hierarchy.nodes[index];
        Placed& place = placed[index];
        Model::Node& content = model.nodes[place.content];
        content.mesh = place.use.mesh;
        for (const BlendChannel& channel : place.use.channels)
            channel.add_weights(channel.owner->number(channel.property, 0), content.morph_weights);
        if (!place.use.clusters.empty()) {
            content.skin = model.skins.size();
            model.skins.push_back(skeleton_of(hierarchy, placed, index, world));
        }
        const DVec3 position = world[place.content][3];
        if (node.content != Node::Content::mesh && document.is_from_blender() &&
            is_in_blenders_startup({position.x, -position.z, position.y}))
            node.content = Node::Content::nothing;
        if (node.content == Node::Content::camera)
            content.camera = camera_of(document, *node.attribute, hierarchy.metres_per_unit);
        if (node.content == Node::Content::light) {
            Light light = light_of(document, *node.attribute, hierarchy.metres_per_unit, length(position));
            place.light_scale = light.intensity;
            light.intensity *= std::clamp(node.attribute->number("Intensity", 100.0), 0.0, 1e12);
            content.light = light;
        }
    }
    return placed;
}

}  // namespace lambent::fbx
