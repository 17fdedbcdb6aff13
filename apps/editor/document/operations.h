// What can be done to a scene, beyond setting a field. None of it leaves a scene that a file could not hold.
#pragma once

#include <set>

#include "document/file_kinds.h"
#include "lambent/viewpoint.h"

namespace lambent {
struct ComponentType;
}

namespace lambent::editor {

// No two scenes have the same.
std::uint64_t identity_of(const Scene& scene);
// The entity whose model or prefab it is a part of; none for one of the scene's own.
Entity owner_of(const Scene& scene, Entity entity);
// The one of the scene's own that it is a part of, at any depth; or else itself.
Entity whole_of(const Scene& scene, Entity entity);
// Those that lie below no other of them, in the order of the tree.
std::vector<Entity> tops_of(const Scene& scene, const std::set<Entity>& entities);
// They, and all below them.
std::vector<Entity> with_descendants(const Scene& scene, std::vector<Entity> entities);
// Of the meshes of those.
Bounds bounds_of(const Scene& scene, std::vector<Entity> entities);
// Its name, or else what it is.
std::string label_of(const Scene& scene, Entity entity);

void delete_entities(Scene& scene, const std::set<Entity>& entities);
std::vector<Entity> duplicate_entities(Scene& scene, const std::set<Entity>& entities);
// They stay where they are in the world. With no entity to go before, they go last.
void move_entities(Scene& scene, const std::set<Entity>& entities, Entity parent, Entity before);
// Puts them into a new entity, in the place of the first.
Entity group_entities(Scene& scene, const std::set<Entity>& entities);
void rename_entity(Scene& scene, Entity entity, const std::string& name);
void add_component(Scene& scene, Entity entity, const ComponentType& type);
void remove_component(Scene& scene, Entity entity, const ComponentType& type);

// Entities that were copied. They can be pasted into any scene.
class Clipboard {
public:
    void copy(const Scene& scene, const std::set<Entity>& entities);
    bool is_empty() const { return tops_.empty(); }
    // Where they were in the world, and at the top of the tree.
    std::vector<Entity> paste(Scene& scene) const;

private:
    Scene held_;  // it is never updated
    std::uint64_t source_ = 0;
    std::vector<Entity> tops_;
    // A stand-in for each other entity that they refer to. That of a material is a copy of it.
    std::map<Entity, Entity> originals_;
};

// Those that they or any below them refer to, and that are not among those.
std::set<Entity> outside_references(Scene& scene, const std::vector<Entity>& entities);
// An entity that is there only to hold one, and is no part.
bool is_shared_material(const Scene& scene, Entity entity);

// A kind of entity that can be created.
struct Recipe {
    std::string_view group;
    std::string_view name;
    std::string_view components;  // as a scene file has them, with a translation from where it is created
};

inline constexpr std::string_view widget_group = "UI";
std::span<const Recipe> recipes();
// A widget goes into the entity that is given if that is on a canvas, and else on the first canvas or a new one.
Entity create_entity(Scene& scene, const Recipe& recipe, const DVec3& place, Entity near = {});

// Stands a model, or a link to a prefab, on the point. A sound is put there, and an image as a sprite.
Entity place_file(Scene& scene, const fs::path& file, const fs::path& project, const DVec3& point);
// Moves that entity if it is a camera, or else the scene's first camera, or else a new one.
Entity place_camera(Scene& scene, const Viewpoint& viewpoint, Entity entity);
void set_sky(Scene& scene, const fs::path& panorama);
// An entity that has just that .wmat or .wshader as its material. It is made if there is none.
Entity material_from(Scene& scene, const fs::path& file, const fs::path& project);
// The entity whose material the slot shows. If that would be the default, the mesh is given its own.
Entity own_material(Scene& scene, Entity mesh, std::size_t slot);
// Of a mesh; or else the one material of a 2D shape or an emitter.
void fill_slot(Scene& scene, Entity entity, std::size_t slot, Entity material);

}  // namespace lambent::editor
