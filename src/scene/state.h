// A scene's storage. EnTT is slow to compile, so only scene.cpp, update.cpp and patch.cpp include this.
#pragma once

#include <entt/entity/registry.hpp>
#include <map>
#include <unordered_map>

#include "scene/changes.h"
#include "scene/component_list.h"
#include "scene/pose.h"

namespace lambent {

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a type
#define LAMBENT_WITH_COMMA(Component, name) Component,

struct SceneState {
    enum class Id : std::uint64_t {};  // 32 bits of index and 32 of generation

    // What every entity has.
    struct Node {
        std::string name;
        Entity parent;
        std::vector<Entity> children;
        std::uint64_t birth = 0;
        std::uint64_t edited = 0;  // bits_of the components set, edited or removed since the last update
        std::uint64_t owned = 0;   // bits_of those that it has had
        bool visible = true;
        Entity instancing_ancestor;
        Entity receiver;  // itself, or the nearest above that has a Receiver
        DMat4 world_from_local{1.0};
    };

    entt::basic_registry<Id> registry;
    // The registry would find a type's storage by hashing, at each access.
    template <class... Types>
    struct Storages : std::tuple<entt::storage_for_t<Types, Id>&...> {
        explicit Storages(entt::basic_registry<Id>& owner) : Storages::tuple(owner.storage<Types>()...) {}
    };
    Storages<LAMBENT_COMPONENTS(LAMBENT_WITH_COMMA) Node, MeshPose> storages{registry};
    std::vector<Entity> roots;
    std::uint64_t births = 0;
    double time = 0.0;
    std::vector<Entity> edited;  // some may have been destroyed since

    // Those that the next patch must hold, with repeats; none stands for the roots. Kept once one has been taken.
    std::optional<std::vector<Entity>> touched;

    std::uint64_t identity = 0;
    std::uint64_t forgotten_changes = 0;
    std::vector<Change> changes;
    std::optional<Bounds> bounds;

    // Equal shapes share their geometry, and equal geometry its bounds.
    std::map<std::array<float, 9>, std::weak_ptr<const Geometry>> shapes;
    std::unordered_map<const Geometry*, std::weak_ptr<const GeometryBounds>> geometry_bounds;

    template <class Type>
    auto& storage() const {
        return std::get<entt::storage_for_t<Type, Id>&>(storages);
    }
    // Null if the entity has none, or is not in the scene.
    template <class Type>
    Type* find(Entity entity) const {
        return storage<Type>().contains(Id{entity.id}) ? &storage<Type>().get(Id{entity.id}) : nullptr;
    }

    template <class... Types>
    bool has_any(Entity entity) const {
        return (... || storage<Types>().contains(Id{entity.id}));
    }
    template <class... Types>
    bool lacks() const {
        return (... && storage<Types>().empty());
    }

    // These throw for a stale handle.
    Id id(Entity entity) const;
    Node& node(Entity entity) const { return storage<Node>().get(id(entity)); }
    void mark(Entity entity, std::uint64_t bits);
    void touch(Entity entity) {
        if (touched) touched->push_back(entity);
    }
    // Of one entity, whatever lies above or below it.
    void erase(Entity entity);
};

}  // namespace lambent
