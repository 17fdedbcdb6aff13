#include "scene/objects.h"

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

}  // namespace

ObjectNumbers::ObjectNumbers(const Scene& scene) {
    std::map<Entity, Ids> of_owner;
    for (const Entity mesh : scene.all<Mesh>()) {
        const Entity annotated = nearest_with<Annotation>(scene, mesh);
        const Entity owner = annotated ? annotated : mesh;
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

}  // namespace lambent
