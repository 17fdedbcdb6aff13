#include "document/operations.h"

#include <ranges>

#include "document/namer.h"
#include "scene/changes.h"
#include "scene/parameters.h"
#include "scene/patch.h"
#include "scene/pose.h"
#include "scene/prefab.h"

namespace lambent::editor {
namespace {

template <class Component>
bool give_material(Scene& scene, Entity entity, Entity material) {
    if (scene.get<Component>(entity)) scene.edit<Component>(entity).material = material;
    return scene.get<Component>(entity);
}

}  // namespace

std::uint64_t identity_of(const Scene& scene) {
    ChangeCursor cursor;
    changes_since(scene, cursor);
    return cursor.scene;
}

Entity owner_of(const Scene& scene, Entity entity) {
    for (Entity above = scene.parent(entity); above; above = scene.parent(above)) {
        const Unfolded* unfolded = unfolded_of(scene, above);
        const auto holds = [&](const std::vector<Entity>& parts) { return std::ranges::contains(parts, entity); };
        if (unfolded && (holds(unfolded->nodes) || holds(unfolded->materials) || holds(unfolded->link.parts)))
            return above;
    }
    return {};
}

Entity whole_of(const Scene& scene, Entity entity) {
    while (const Entity owner = owner_of(scene, entity)) entity = owner;
    return entity;
}

void refuse_part(const Scene& scene, Entity entity, std::string_view deed) {
    if (const Entity owner = owner_of(scene, entity))
        fail("\"{}\" is a part of the {} \"{}\", and cannot be {}", label_of(scene, entity),
             scene.get<Prefab>(owner) ? "prefab" : "model", scene.name(owner), deed);
}

std::vector<Entity> tops_of(const Scene& scene, const std::set<Entity>& entities) {
    std::vector<Entity> tops;
    for (std::vector<Entity> open{{}}; !open.empty();) {
        const Entity entity = open.back();
        open.pop_back();
        if (entities.contains(entity)) {
            tops.push_back(entity);
        } else {
            open.append_range(std::views::reverse(scene.children(entity)));
        }
    }
    return tops;
}

std::vector<Entity> with_descendants(const Scene& scene, std::vector<Entity> entities) {
    for (std::size_t i = 0; i < entities.size(); ++i) entities.append_range(scene.children(entities[i]));
    return entities;
}

Bounds bounds_of(const Scene& scene, std::vector<Entity> entities) {
    Bounds box;
    for (const Entity entity : with_descendants(scene, std::move(entities))) {
        if (scene.get<Mesh>(entity)) box.add(pose_of(scene, entity).world_bounds);
    }
    return box;
}

std::string label_of(const Scene& scene, Entity entity) {
    if (!scene.name(entity).empty()) return scene.name(entity);
    for (const ComponentType& type : component_types()) {
        if (type.name != "transform" && type.name != "visibility" && type.name != "widget" && type.get(scene, entity))
            return text("({})", type.name);
    }
    return "(entity)";
}

void delete_entities(Scene& scene, const std::set<Entity>& entities) {
    for (const Entity entity : std::views::reverse(tops_of(scene, entities))) scene.destroy(entity);
}

std::vector<Entity> duplicate_entities(Scene& scene, const std::set<Entity>& entities) {
    Namer namer(scene);
    std::vector<Entity> copies;
    for (const Entity entity : tops_of(scene, entities)) {
        refuse_part(scene, entity, "duplicated without it");
        copies.push_back(duplicate(scene, entity));
        scene.rename(copies.back(), namer(scene.name(entity)));
    }
    age_by_order(scene);
    return copies;
}

void move_entities(Scene& scene, const std::set<Entity>& entities, Entity parent, Entity before) {
    const DMat4 parent_from_world = inverse(parent ? scene.world_from_local(parent) : DMat4(1.0));
    // Parts come first.
    if (before && owner_of(scene, before)) before = {};
    for (const Entity entity : tops_of(scene, entities)) {
        refuse_part(scene, entity, "moved out of its place");
        const Entity old = scene.parent(entity);
        if ((old ? inverse(scene.world_from_local(old)) : DMat4(1.0)) != parent_from_world)
            scene.set(entity, Transform::from_matrix(parent_from_world * scene.world_from_local(entity)));
        if (entity != before) insert(scene, entity, parent, before);
    }
    age_by_order(scene);
}

Entity group_entities(Scene& scene, const std::set<Entity>& entities) {
    const Entity first = tops_of(scene, entities).at(0);
    const Entity group = scene.add(Namer(scene)("group"), Transform{scene.get<Transform>(first)->translation});
    insert(scene, group, scene.parent(first), first);
    scene.update();
    move_entities(scene, entities, group, {});
    return group;
}

void rename_entity(Scene& scene, Entity entity, const std::string& name) {
    if (name == scene.name(entity)) return;
    refuse_part(scene, entity, "renamed");
    scene.rename(entity, name);
}

void add_component(Scene& scene, Entity entity, const ComponentType& type) {
    if (type.get(scene, entity)) return;
    type.edit(scene, entity);
    if (type.name == "probe") scene.edit<ReflectionProbe>(entity).size = Vec3(4.0f);
    age_by_order(scene);
}

void remove_component(Scene& scene, Entity entity, const ComponentType& type) {
    if (type.name == "shape" && scene.get<Shape>(entity)) scene.remove<Mesh>(entity);
    type.remove(scene, entity);
}

std::set<Entity> outside_references(Scene& scene, const std::vector<Entity>& entities) {
    const std::vector<Entity> inside = with_descendants(scene, entities);
    std::set<Entity> named;
    for (const Entity entity : inside)
        redirect_references(scene, entity, [&](Entity other) { return *named.insert(other).first; });
    for (const Entity entity : inside) named.erase(entity);
    std::erase_if(named, [&](Entity entity) { return !scene.contains(entity); });
    return named;
}

bool is_shared_material(const Scene& scene, Entity entity) {
    return scene.get<Material>(entity) && !scene.get<Mesh>(entity) && scene.children(entity).empty() &&
           !owner_of(scene, entity);
}

void set_sky(Scene& scene, const fs::path& panorama) {
    SkySettings& sky = scene.settings.sky;
    sky.panorama = load_hdr_image(panorama);
    sky.source = SkySource::automatic;
    sky.faces.clear();
}

Entity material_from(Scene& scene, const fs::path& file, const fs::path& project) {
    for (const Entity entity : scene.all<Material>()) {
        const Material& material = *scene.get<Material>(entity);
        if (!scene.get<Mesh>(entity) && !scene.parent(entity) &&
            (material.file ? material.file.file : material.shader.file) == file)
            return entity;
    }
    return scene.add(Namer(scene)(stem_of(file)), load_material(file, project));
}

Entity own_material(Scene& scene, Entity mesh, std::size_t slot) {
    if (!material_in_slot(scene, mesh, slot)) scene.edit<Material>(mesh);
    return material_in_slot(scene, mesh, slot);
}

void fill_slot(Scene& scene, Entity entity, std::size_t slot, Entity material) {
    if (material && !scene.get<Material>(material)) fail("\"{}\" has no material", label_of(scene, material));
    if (scene.get<Mesh>(entity)) {
        std::vector<Entity>& slots = scene.edit<Mesh>(entity).materials;
        slots.resize(std::max(slots.size(), slot + 1));
        slots[slot] = material;
    } else if (!give_material<Sprite>(scene, entity, material) && !give_material<Tilemap>(scene, entity, material) &&
               !give_material<Polygon>(scene, entity, material) && !give_material<Lines>(scene, entity, material) &&
               !give_material<Points>(scene, entity, material)) {
        if (!scene.get<Emitter>(entity) || !material) fail("\"{}\" has no material slot", label_of(scene, entity));
        scene.set(entity, *scene.get<Material>(material));
    }
}

}  // namespace lambent::editor
