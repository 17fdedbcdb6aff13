#include "scene/patch.h"

#include <ranges>
#include "scene/state.h"
#include "scene/tables.h"
#include "scene/unfold.h"

namespace lambent {
namespace {

using Node = SceneState::Node;

// What is done with a type of component. Few of them are on any one entity, so a record holds only those.
struct Kind {
    std::shared_ptr<void> (*take)(const SceneState&, Entity);
    void (*put)(SceneState&, Entity, const void* value);
    void (*redirect)(void* value, const Redirection& redirect);
};

void redirect_fields(Fields fields, void* owner, const Redirection& redirect) {
    for (const Field& field : fields) {
        void* member = const_cast<void*>(field.member(owner));
        if (field.nested) redirect_fields(field.nested(), member, redirect);
        if (*field.held == typeid(Entity)) *static_cast<Entity*>(member) = redirect(*static_cast<Entity*>(member));
        if (*field.held != typeid(Parameters)) continue;
        for (Parameter& value : std::views::values(*static_cast<Parameters*>(member))) {
            if (Texture* texture = std::get_if<Texture>(&value)) texture->camera = redirect(texture->camera);
        }
    }
}

template <class Component>
void redirect_component(void* value, const Redirection& redirect) {
    Component& component = *static_cast<Component*>(value);
    const auto each = [&](std::vector<Entity>& entities) {
        for (Entity& entity : entities) entity = redirect(entity);
    };
    if constexpr (HasFields<Component>) redirect_fields(Codec<Component>::fields(), value, redirect);
    if constexpr (requires { component.materials; }) each(component.materials);
    if constexpr (std::is_same_v<Component, Skin>) each(component.joints);
    if constexpr (std::is_same_v<Component, Unfolded>) {
        each(component.nodes);
        each(component.link.parts);
        for (Track& track : component.tracks) track.entity = redirect(track.entity);
    }
}

template <class Component>
std::shared_ptr<void> take_component(const SceneState& state, Entity entity) {
    const Component* component = state.find<Component>(entity);
    return component ? std::make_shared<Component>(*component) : nullptr;
}

template <class Component>
void put_component(SceneState& state, Entity entity, const void* value) {
    Component* present = state.find<Component>(entity);
    if (!present && !value) return;
    // Taking in a material is dear for a renderer.
    if constexpr (std::is_same_v<Component, Material>) {
        if (present && value && equal_fields(Codec<Material>::fields(), present, value)) return;
    }
    state.mark(entity, bits_of<Component>);
    if (!value) return state.storage<Component>().erase(state.id(entity));
    (present ? *present : state.storage<Component>().emplace(state.id(entity))) = *static_cast<const Component*>(value);
}

std::shared_ptr<void> take_unfolded(const SceneState& state, Entity entity) {
    const Unfolded* unfolded = state.registry.try_get<Unfolded>(state.id(entity));
    return unfolded ? std::make_shared<Unfolded>(*unfolded) : nullptr;
}

void put_unfolded(SceneState& state, Entity entity, const void* value) {
    state.registry.remove<Unfolded>(state.id(entity));
    if (value) state.registry.emplace<Unfolded>(state.id(entity), *static_cast<const Unfolded*>(value));
}

#define LAMBENT_KIND(Component, name) \
    {take_component<Component>, put_component<Component>, redirect_component<Component>},
constexpr Kind kinds[] = {LAMBENT_COMPONENTS(LAMBENT_KIND){take_unfolded, put_unfolded, redirect_component<Unfolded>}};

}  // namespace

struct EntityRecord {
    std::string name;
    Entity parent;
    std::vector<Entity> children;
    std::uint64_t birth = 0;
    std::vector<std::pair<const Kind*, std::shared_ptr<void>>> components;  // in the order of the kinds
};

namespace {

EntityRecord record_of(const SceneState& state, Entity entity) {
    if (!entity) return {.children = state.roots};
    const Node& node = state.node(entity);
    EntityRecord record{node.name, node.parent, node.children, node.birth};
    for (const Kind& kind : kinds) {
        if (std::shared_ptr<void> value = kind.take(state, entity))
            record.components.emplace_back(&kind, std::move(value));
    }
    return record;
}

void put(SceneState& state, Entity entity, const EntityRecord& record) {
    state.touch(entity);
    if (!entity) return void(state.roots = record.children);
    if (!state.find<Node>(entity)) state.storage<Node>().emplace(state.registry.create(SceneState::Id{entity.id}));
    Node& node = state.node(entity);
    node.name = record.name;
    node.parent = record.parent;
    node.children = record.children;
    node.birth = record.birth;
    state.births = std::max(state.births, record.birth + 1);
    for (auto next = record.components.begin(); const Kind& kind : kinds) {
        const bool has = next != record.components.end() && next->first == &kind;
        kind.put(state, entity, has ? (next++)->second.get() : nullptr);
    }
    // What these unfold into and pose is in the records already.
    node.edited &= ~bits_of<Shape, ModelInstance, Prefab, Animator>;
}

Patch whole_of(const Scene& scene);

Patch patch_of(const Scene& scene, std::span<const Entity> entities) {
    Patch patch{.settings = scene.settings, .time = scene.time()};
    for (const Entity entity : scene.all<SceneLayer>()) {
        Scene* layer = scene.get<SceneLayer>(entity)->scene.data.get();
        if (!layer) continue;
        layer->update();
        patch.layers[entity] = std::make_shared<const Patch>(whole_of(*layer));
    }
    for (const Entity entity : entities) {
        const auto [entry, is_new] = patch.records.try_emplace(entity);
        if (is_new && (!entity || scene.contains(entity)))
            entry->second = std::make_shared<const EntityRecord>(record_of(scene.state(), entity));
    }
    return patch;
}

Patch whole_of(const Scene& scene) {
    std::vector<Entity> entities = scene.all<Transform>();
    entities.emplace_back();
    Patch patch = patch_of(scene, entities);
    patch.is_whole = true;
    return patch;
}

}  // namespace

void Patch::append(const Patch& next) {
    if (next.is_whole) return void(*this = next);
    for (const auto& [entity, record] : next.records) {
        records[entity] = record;
        if (is_whole && !record) records.erase(entity);
    }
    settings = next.settings;
    time = next.time;
    layers = next.layers;
}

Patch Patch::inverse_of(const Patch& next) const {
    Patch inverse{.settings = settings, .time = time};
    for (const Entity entity : std::views::keys(next.records))
        inverse.records[entity] = records.contains(entity) ? records.at(entity) : nullptr;
    return inverse;
}

Patch take_patch(Scene& scene) {
    const std::optional<std::vector<Entity>> touched = std::exchange(scene.state().touched, std::vector<Entity>());
    return touched ? patch_of(scene, *touched) : whole_of(scene);
}

void apply(const Patch& patch, Scene& scene) {
    SceneState& state = scene.state();
    // One that comes back may need the index of one that goes.
    for (const Entity entity : patch.is_whole ? scene.all<Transform>() : std::vector<Entity>()) {
        if (!patch.records.contains(entity)) state.erase(entity);
    }
    for (const auto& [entity, record] : patch.records) {
        if (!record && scene.contains(entity)) state.erase(entity);
    }
    for (const auto& [entity, record] : patch.records) {
        if (record) put(state, entity, *record);
    }
    scene.settings = patch.settings;
    state.time = patch.time;
}

void apply_to_copy(const Patch& patch, Scene& copy) {
    std::map<Entity, std::shared_ptr<Scene>> own;
    for (const Entity entity : copy.all<SceneLayer>()) own[entity] = copy.get<SceneLayer>(entity)->scene.data;
    apply(patch, copy);
    for (const auto& [entity, whole] : patch.layers) {
        const std::shared_ptr<Scene> layer = own[entity] ? own[entity] : std::make_shared<Scene>();
        copy.state().find<SceneLayer>(entity)->scene.data = layer;
        apply_to_copy(*whole, *layer);
    }
    copy.update();
}

Redirection redirection_by(const std::map<Entity, Entity>& copies, Redirection others) {
    return [&copies, others = std::move(others)](Entity entity) {
        const auto found = copies.find(entity);
        return found != copies.end() ? found->second : entity && others ? others(entity) : Entity();
    };
}

void copy_components(const Scene& source, Entity original, Scene& scene, Entity copy, const Redirection& redirect) {
    EntityRecord record = record_of(source.state(), original);
    const Node& node = scene.state().node(copy);
    record.parent = node.parent;
    record.children = node.children;
    record.birth = node.birth;
    for (const auto& [kind, value] : record.components) kind->redirect(value.get(), redirect);
    put(scene.state(), copy, record);
}

std::map<Entity, Entity> copy_entities(const Scene& source, std::span<const Entity> tops, Scene& scene, Entity parent,
                                       const Redirection& others) {
    std::vector originals(std::from_range, tops);
    for (std::size_t i = 0; i < originals.size(); ++i) originals.append_range(source.children(originals[i]));
    std::vector by_birth = originals;
    std::ranges::sort(by_birth, {}, [&](Entity original) { return source.state().node(original).birth; });
    std::map<Entity, Entity> copies;
    for (const Entity original : by_birth) copies[original] = create_detached(scene, "");
    for (const auto& [index, original] : std::views::enumerate(originals))
        attach(scene, copies[original], index < std::ssize(tops) ? parent : copies[source.parent(original)]);
    const Redirection redirect = redirection_by(copies, others);
    for (const auto& [original, copy] : copies) copy_components(source, original, scene, copy, redirect);
    return copies;
}

void redirect_references(Scene& scene, Entity entity, const Redirection& redirect) {
    SceneState& state = scene.state();
    for (const Kind& kind : std::span(kinds).first(std::size(kinds) - 1)) {
        const std::shared_ptr<void> value = kind.take(state, entity);
        bool has_changed = false;
        if (value) {
            kind.redirect(value.get(), [&](Entity named) {
                const Entity next = named ? redirect(named) : named;
                has_changed |= next != named;
                return next;
            });
        }
        if (!has_changed) continue;
        kind.put(state, entity, value.get());
        state.touch(entity);
    }
}

Entity duplicate(Scene& scene, Entity entity) {
    const Entity parent = scene.parent(entity);
    const Entity copy = copy_entities(scene, {&entity, 1}, scene, parent, std::identity())[entity];
    insert(scene, copy, parent, std::ranges::find(scene.children(parent), entity)[1]);
    return copy;
}

void insert(Scene& scene, Entity entity, Entity parent, Entity before) {
    scene.set_parent(entity, parent);
    std::vector<Entity>& siblings = parent ? scene.state().node(parent).children : scene.state().roots;
    std::rotate(std::find(siblings.begin(), siblings.end() - 1, before), siblings.end() - 1, siblings.end());
}

void age_by_order(Scene& scene) {
    SceneState& state = scene.state();
    std::vector<Entity> ordered;
    std::vector<std::uint64_t> births;
    // A model's entities keep the order of its file.
    for (std::vector<Entity> open(state.roots.rbegin(), state.roots.rend()); !open.empty();) {
        const Entity entity = open.back();
        open.pop_back();
        if (!state.has_any<ModelInstance>(entity)) open.append_range(std::views::reverse(scene.children(entity)));
        if (!state.has_any<Camera, UiCanvas, SceneLayer, LAMBENT_2D_WORLD_TYPES>(entity)) continue;
        ordered.push_back(entity);
        births.push_back(state.node(entity).birth);
    }
    std::ranges::sort(births);
    for (const auto& [entity, birth] : std::views::zip(ordered, births)) {
        if (std::exchange(state.node(entity).birth, birth) != birth) scene.edit<Transform>(entity);
    }
}

}  // namespace lambent
