#include <atomic>

#include "core/text.h"
#include "scene/2d/content.h"
#include "scene/2d/layers.h"
#include "scene/animation.h"
#include "scene/state.h"

namespace lambent {
namespace {

using Node = SceneState::Node;

constexpr std::size_t max_entities = 1 << 24;

std::vector<Entity>& children_of(SceneState& state, Entity parent) {
    return parent ? state.node(parent).children : state.roots;
}

void detach(SceneState& state, Entity entity) {
    std::vector<Entity>& siblings = children_of(state, state.node(entity).parent);
    state.touch(state.node(entity).parent);
    // From both ends, since it is mostly the oldest or the newest that goes.
    std::size_t from_end = 0;
    while (siblings[from_end] != entity && siblings.rbegin()[from_end] != entity) ++from_end;
    siblings.erase(siblings[from_end] == entity ? siblings.begin() + from_end : siblings.end() - 1 - from_end);
}

void sort_by_birth(SceneState& state, std::vector<Entity>& entities) {
    std::ranges::reverse(entities);  // EnTT lists the newest first, so this is usually all it takes
    const auto birth = [&](Entity entity) { return state.node(entity).birth; };
    if (!std::ranges::is_sorted(entities, {}, birth)) std::ranges::sort(entities, {}, birth);
}

// Breadth first, so the shallowest match wins.
Entity find_below(const Scene& scene, Entity top, std::string_view name) {
    std::vector<Entity> open(std::from_range, scene.children(top));
    for (std::size_t i = 0; i < open.size(); ++i) {
        if (scene.name(open[i]) == name) return open[i];
        open.append_range(scene.children(open[i]));
    }
    for (std::size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/', slash + 1)) {
        for (const Entity entity : open) {
            if (scene.name(entity) != name.substr(0, slash)) continue;
            if (const Entity found = find_below(scene, entity, name.substr(slash + 1))) return found;
        }
    }
    return {};
}

}  // namespace

SceneState::Id SceneState::id(Entity entity) const {
    if (!storage<Node>().contains(Id{entity.id})) fail("the entity is not in the scene; it may have been destroyed");
    return Id{entity.id};
}

void SceneState::mark(Entity entity, std::uint64_t bits) {
    Node& target = node(entity);
    if (target.edited == 0) edited.push_back(entity);
    target.edited |= bits;
    target.owned |= bits;
}

void SceneState::erase(Entity entity) {
    changes.push_back({entity, node(entity).owned, node(entity).owned});
    registry.destroy(id(entity));
    touch(entity);
    bounds.reset();
}

Scene::Scene() : state_(std::make_unique<SceneState>()) {
    static std::atomic<std::uint64_t> scenes = 0;
    state_->identity = ++scenes;
}

Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

Entity create_detached(Scene& scene, std::string name) {
    if (scene.size() == max_entities) fail("the scene has reached the limit of {} entities", max_entities);
    SceneState& state = scene.state();
    const SceneState::Id id = state.registry.create();
    state.storage<Node>().emplace(id, Node{.name = std::move(name), .birth = state.births++});
    const Entity entity{std::to_underlying(id)};
    scene.edit<Transform>(entity);
    return entity;
}

void attach(Scene& scene, Entity entity, Entity parent) {
    children_of(scene.state(), parent).push_back(entity);
    scene.state().node(entity).parent = parent;
    scene.state().touch(parent);
    scene.state().touch(entity);
}

Entity Scene::create(std::string name, Entity parent) {
    if (parent) state_->id(parent);
    const Entity entity = create_detached(*this, std::move(name));
    attach(*this, entity, parent);
    return entity;
}

void Scene::destroy(Entity entity) {
    detach(*state_, entity);
    for (std::vector<Entity> open{entity}; !open.empty();) {
        const Entity next = open.back();
        open.pop_back();
        open.append_range(children(next));
        state_->erase(next);
    }
}

bool Scene::contains(Entity entity) const {
    return state_->registry.valid(SceneState::Id{entity.id});
}

std::size_t Scene::size() const {
    return state_->storage<Node>().size();
}

const std::string& Scene::name(Entity entity) const {
    return state_->node(entity).name;
}

void Scene::rename(Entity entity, std::string name) {
    state_->node(entity).name = std::move(name);
    state_->touch(entity);
}

Entity Scene::find(std::string_view name, Entity below) const {
    return find_below(*this, below, name);
}

Entity Scene::parent(Entity entity) const {
    return state_->node(entity).parent;
}

std::span<const Entity> Scene::children(Entity entity) const {
    return children_of(*state_, entity);
}

void Scene::set_parent(Entity entity, Entity parent) {
    if (parent) state_->id(parent);
    const bool is_leaf = children(entity).empty();
    for (Entity above = parent; above; above = is_leaf ? Entity{} : this->parent(above)) {
        if (above == entity) fail("\"{}\" cannot be placed below itself", name(entity));
    }
    detach(*state_, entity);
    attach(*this, entity, parent);
    state_->mark(entity, bits_of<Transform>);
}

template <class Component>
Component& Scene::edit(Entity entity) {
    state_->mark(entity, bits_of<Component>);
    state_->touch(entity);
    Component* component = state_->find<Component>(entity);
    return component ? *component : state_->storage<Component>().emplace(state_->id(entity));
}

template <class Component>
const Component* Scene::get(Entity entity) const {
    state_->id(entity);
    return state_->find<Component>(entity);
}

template <class Component>
void Scene::remove(Entity entity) {
    if (!get<Component>(entity)) return;
    state_->mark(entity, bits_of<Component>);
    state_->touch(entity);
    state_->registry.remove<Component>(state_->id(entity));
    if constexpr (std::is_same_v<Component, Transform>) edit<Transform>(entity);
}

template <class Component>
std::vector<Entity> Scene::all() const {
    std::vector<Entity> entities;
    for (const SceneState::Id id : state_->registry.view<Component>()) entities.push_back({std::to_underlying(id)});
    sort_by_birth(*state_, entities);
    return entities;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define LAMBENT_INSTANTIATE(Component, name)                       \
    template Component& Scene::edit<Component>(Entity);            \
    template const Component* Scene::get<Component>(Entity) const; \
    template void Scene::remove<Component>(Entity);                \
    template std::vector<Entity> Scene::all<Component>() const;
// NOLINTEND(bugprone-macro-parentheses)
LAMBENT_COMPONENTS(LAMBENT_INSTANTIATE)

void Scene::advance(double seconds) {
    state_->time += seconds;
    advance_animators(*this, seconds);
    for (Scene* layer : layers_of(*this)) {
        layer->state_->time += seconds;
        advance_animators(*layer, seconds);
    }
}

double Scene::time() const {
    return state_->time;
}

const DMat4& Scene::world_from_local(Entity entity) const {
    return state_->node(entity).world_from_local;
}

bool Scene::is_visible(Entity entity) const {
    return state_->node(entity).visible;
}

bool has_2d_shapes(const Scene& scene) {
    return !scene.state().lacks<Sprite, Tilemap, Polygon, Lines, Points>();
}

bool has_2d_content(const Scene& scene) {
    return has_2d_shapes(scene) || !scene.state().lacks<Label, UiCanvas, SceneLayer>();
}

std::vector<Entity> entities_2d(const Scene& scene) {
    std::vector<Entity> entities;
    [&]<class... Types>(entt::type_list<Types...>) {
        (entities.append_range(scene.all<Types>()), ...);
    }(entt::type_list<LAMBENT_2D_WORLD_TYPES>());
    return entities;
}

std::uint64_t birth_of(const Scene& scene, Entity entity) {
    return scene.state().node(entity).birth;
}

bool has_meshes(const Scene& scene) {
    return !scene.state().lacks<Mesh>();
}

Entity instancing_ancestor(const Scene& scene, Entity entity) {
    return scene.state().node(entity).instancing_ancestor;
}

std::optional<std::span<const Change>> changes_since(const Scene& scene, ChangeCursor& cursor) {
    const SceneState& state = scene.state();
    const ChangeCursor from = std::exchange(cursor, {state.identity, state.forgotten_changes + state.changes.size()});
    if (from.scene != state.identity || from.position < state.forgotten_changes) return std::nullopt;
    return std::span(state.changes).subspan(from.position - state.forgotten_changes);
}

}  // namespace lambent
