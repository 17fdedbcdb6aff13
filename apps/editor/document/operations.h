// What can be done to a scene, beyond setting a field. None of it leaves a scene that a file could not hold.
#pragma once

#include <set>

#include "document/file_kinds.h"
#include "lambent/scene.h"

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
// Fails if it is such a part. The deed ends the message, as in "cannot be renamed".
void refuse_part(const Scene& scene, Entity entity, std::string_view deed);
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

// Those that they or any below them refer to, and that are not among those.
std::set<Entity> outside_references(Scene& scene, const std::vector<Entity>& entities);
// An entity that is there only to hold one, and is no part.
bool is_shared_material(const Scene& scene, Entity entity);

void set_sky(Scene& scene, const fs::path& panorama);
// An entity that has just that .wmat or .wshader as its material. It is made if there is none.
Entity material_from(Scene& scene, const fs::path& file, const fs::path& project);
// The entity whose material the slot shows. If that would be the default, the mesh is given its own.
Entity own_material(Scene& scene, Entity mesh, std::size_t slot);
// Of a mesh; or else the one material of a 2D shape or an emitter.
void fill_slot(Scene& scene, Entity entity, std::size_t slot, Entity material);

}  // namespace lambent::editor
