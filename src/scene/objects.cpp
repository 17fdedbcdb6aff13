#include "scene/objects.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "assets/geometry.h"
#include "core/parallel.h"
#include "core/text.h"
#include "scene/pose.h"

namespace lambent {
namespace {

template <class Component>
Entity nearest_with(const Scene& scene, Entity entity) {
    while (entity && !scene.get<Component>(entity)) entity = scene.parent(entity);
    return entity;
}

std::string category_of(const Scene& scene, Entity owner) {
    if (const auto* annotation = scene.get<Annotation>(owner); annotation && !annotation->category.empty())
        return annotation->category;
    const Entity model = nearest_with<ModelInstance>(scene, owner);
    return model ? scene.get<ModelInstance>(model)->model.file.stem().string() : scene.name(owner);
}

// The meshes of one character share their joints.
void add_keypoints(const Scene& scene, const Skin& skin, const DMat4& copy_from_world, std::vector<Entity>& joints,
                   ObjectLabel& label) {
    for (const Entity joint : skin.joints) {
        if (std::ranges::contains(joints, joint)) continue;
        joints.push_back(joint);
        label.keypoints.push_back(
            {.name = scene.name(joint), .position = copy_from_world * scene.world_from_local(joint)[3]});
    }
}

void link_keypoints(const Scene& scene, std::span<const Entity> joints, ObjectLabel& label) {
    for (auto [above, keypoint] : std::views::zip(joints, label.keypoints)) {
        for (Entity next = scene.parent(above); next && keypoint.parent < 0; next = scene.parent(next)) {
            if (const auto found = std::ranges::find(joints, next); found != joints.end())
                keypoint.parent = static_cast<int>(found - joints.begin());
        }
    }
}

}  // namespace

ObjectNumbers::ObjectNumbers(const Scene& scene, bool joins_models) {
    std::map<Entity, Ids> of_owner;
    for (const Entity mesh : scene.all<Mesh>()) {
        Entity owner = nearest_with<Annotation>(scene, mesh);
        if (!owner && joins_models) owner = nearest_with<ModelInstance>(scene, mesh);
        if (!owner) owner = mesh;
        const auto [ids, is_new] = of_owner.try_emplace(owner, objects.size() + 1, count_copies(scene, owner));
        of_mesh_[mesh] = ids->second;
        if (!is_new) continue;
        SeenObject object{.entity = owner, .name = scene.name(owner), .category = category_of(scene, owner)};
        for_each_copy(scene, owner, {.world_from_part = scene.world_from_local(owner)}, [&](const Copy& copy) {
            object.world_from_object = copy.world_from_part;
            objects.push_back(object);
            ++object.copy;
        });
    }
}

// The outermost instances change fastest in the order of a mesh's copies.
std::uint32_t ObjectNumbers::id_of(Entity mesh, std::size_t copy) const {
    const auto [first, count] = of_mesh_.at(mesh);
    return count == 0 ? 0 : first + copy % count;
}

ClassNumbers::ClassNumbers(const Scene& scene, std::span<const SeenObject> objects, std::vector<std::string> given)
    : names(std::move(given)) {
    const bool are_given = !names.empty();
    const bool has_annotations = !scene.all<Annotation>().empty();
    const auto is_meant = [&](const SeenObject& one) { return !has_annotations || scene.get<Annotation>(one.entity); };
    if (!are_given) {
        names.assign_range(objects | std::views::filter(is_meant) | std::views::transform(&SeenObject::category) |
                           std::ranges::to<std::set>());
    }
    std::map<std::string, std::uint32_t> numbers;
    for (const std::string& name : names) {
        if (!numbers.try_emplace(name, numbers.size() + 1).second) fail("the class \"{}\" is given twice", name);
    }
    for (const SeenObject& object : objects) {
        const auto [number, is_unknown] = numbers.try_emplace(object.category, 0);
        if (is_unknown && scene.get<Annotation>(object.entity))
            warn(text("the class \"{}\" is not among those given, so it is not labelled", object.category));
        of_object.push_back(are_given || is_meant(object) ? number->second : 0);
    }
}

void describe_objects(const Scene& scene, const ObjectNumbers& numbers, std::span<ObjectLabel> labels) {
    std::vector<DMat4> rigid_from_world;
    for (ObjectLabel& label : labels) {
        const SeenObject& object = numbers.objects[label.id - 1];
        const Transform pose = Transform::from_matrix(object.world_from_object);
        label.entity = object.entity;
        label.name = object.name;
        label.category = object.category;
        label.world_from_rigid = Transform{pose.translation, pose.rotation}.matrix();
        label.scale = pose.scale;
        rigid_from_world.push_back(inverse(label.world_from_rigid));
    }

    std::vector<std::vector<Entity>> joints(labels.size());
    for (const Entity mesh : scene.all<Mesh>()) {
        if (!scene.is_visible(mesh)) continue;
        for (const PartPose& part : pose_of(scene, mesh).parts) {
            const Geometry& source = *part.source->geometry;
            if (source.topology != Topology::triangles && !is_scan(source)) continue;
            std::shared_ptr<const Geometry> posed;
            std::size_t number = 0;
            for_each_copy(scene, mesh, part, [&](const Copy& copy) {
                const std::uint32_t id = numbers.id_of(mesh, number++);
                const auto label = std::ranges::lower_bound(labels, id, {}, &ObjectLabel::id);
                if (label == labels.end() || label->id != id) return;
                const std::size_t index = label - labels.begin();
                if (!posed) posed = posed_geometry(scene, mesh, part, label->entity);
                DMat4 world_from_posed = copy.world_from_part;
                if (part.skinned) {
                    const DMat4 copy_from_world = copy.world_from_part * inverse(part.world_from_part);
                    world_from_posed = copy_from_world * scene.world_from_local(label->entity);
                    add_keypoints(scene, *scene.get<Skin>(mesh), copy_from_world, joints[index], *label);
                }
                label->parts.push_back({posed, rigid_from_world[index] * world_from_posed});
            });
        }
    }
    parallel_for(labels.size(), [&](std::size_t index) {
        ObjectLabel& label = labels[index];
        link_keypoints(scene, joints[index], label);
        for (const auto& [geometry, rigid_from_part] : label.parts) {
            for (const Vec3& position : geometry->positions) label.box.add(DVec3(rigid_from_part * DVec4(position, 1)));
        }
    });
}

}  // namespace lambent
