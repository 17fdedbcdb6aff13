// What changed in a scene, as values. Entities keep their handles, so a patch can take a scene back to an earlier
// state, or keep a copy on another thread up with it.
#pragma once

#include <functional>
#include <map>

#include "lambent/scene.h"

namespace lambent {

// An entity's name, its place in the tree and its components. It never changes.
struct EntityRecord;

struct Patch {
    // Null for one that is gone. No entity stands for the list of roots.
    std::map<Entity, std::shared_ptr<const EntityRecord>> records;
    Settings settings;
    double time = 0.0;
    std::map<Entity, std::shared_ptr<const Patch>> layers;  // the whole of each SceneLayer's scene
    bool is_whole = false;                                  // what it does not hold is gone

    // Makes this the two in turn.
    void append(const Patch& next);
    // Of a whole one: what takes a scene back to this, once the other has been applied.
    Patch inverse_of(const Patch& next) const;
};

// What changed since the last call; at the first, the whole scene. Take it after an update.
Patch take_patch(Scene& scene);
// The scene must be in the state that the patch was taken from, but for the entities that it holds. It needs an update.
void apply(const Patch& patch, Scene& scene);
// The same, for a scene that shares nothing that can change with the patch's own.
void apply_to_copy(const Patch& patch, Scene& copy);

// Gives the entity that a reference should name in place of that one.
using Redirection = std::function<Entity(Entity)>;
// Those that the map lacks go to `others`, or else to none.
Redirection redirection_by(const std::map<Entity, Entity>& copies, Redirection others = {});

// Gives an entity the name and the components of another, which may be in any scene.
void copy_components(const Scene& source, Entity original, Scene& scene, Entity copy, const Redirection& redirect);
// Copies entities, with all below them, to the end of the parent's children. Gives the copy of each.
std::map<Entity, Entity> copy_entities(const Scene& source, std::span<const Entity> tops, Scene& scene, Entity parent,
                                       const Redirection& others = {});
// Of an entity's components. Those that it has unfolded stay its own.
void redirect_references(Scene& scene, Entity entity, const Redirection& redirect);

// Copies an entity and all below it, and puts the copy after it. What they refer to among themselves is copied too.
Entity duplicate(Scene& scene, Entity entity);
// As Scene::set_parent, but before one of the parent's children, or with none last.
void insert(Scene& scene, Entity entity, Entity parent, Entity before);
// Where age decides, as among cameras, canvases and sprites, makes it follow the tree, as it does in a file.
void age_by_order(Scene& scene);

}  // namespace lambent
