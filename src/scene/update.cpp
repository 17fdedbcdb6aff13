// Scene::update: from what was edited to what a renderer reads.
#include "core/parallel.h"
#include "scene/2d/content.h"
#include "scene/animation.h"
#include "scene/label.h"
#include "scene/parameters.h"
#include "scene/prefab.h"
#include "scene/state.h"
#include "scene/tables.h"

namespace lambent {
namespace {

using Node = SceneState::Node;

constexpr std::uint64_t placement_bits = bits_of<Transform, Visibility, Instances, Receiver, UiCanvas>;

template <class Work>
void within_entity(const Scene& scene, Entity entity, const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        const Unfolded* unfolded = nullptr;
        for (Entity above = entity; above && !unfolded; above = scene.parent(above))
            unfolded = unfolded_of(scene, above);
        const ModelInstance* own = scene.get<ModelInstance>(entity);
        const std::string file = (own        ? own->model.file
                                  : unfolded ? unfolded->source.model.file
                                             : "")
                                     .filename()
                                     .string();
        if (file.empty()) fail("{}: {}", label_of(scene, entity), error.what());
        if (file == scene.name(entity)) fail("{}: {}", file, error.what());
        fail("{}: {}: {}", file, label_of(scene, entity), error.what());
    }
}

// Visits the edited entities that have any of these bits, and those that the visits themselves edit.
template <class Visitor>
void for_each_edited(Scene& scene, std::uint64_t bits, const Visitor& visit) {
    SceneState& state = scene.state();
    for (std::size_t next = 0; next < state.edited.size();) {
        const Entity entity = state.edited[next++];
        const Node* node = state.find<Node>(entity);
        if (node && (node->edited & bits)) within_entity(scene, entity, [&] { visit(entity); });
    }
}

template <class Component>
void check_component(const Scene& scene, Entity entity, std::uint64_t edited) {
    if constexpr (HasFields<Component>) {
        const Component* component = edited & bits_of<Component> ? scene.get<Component>(entity) : nullptr;
        if (!component) return;
        static const std::string_view name =
            std::ranges::find(component_types(), Codec<Component>::fields().data(), [](const ComponentType& type) {
                return type.fields.data();
            })->name;
        within(name, [&] { Codec<Component>::check(*component); });
    }
}

template <class... Widgets>
void check_if_widget(const Scene& scene, Entity entity, std::uint64_t edited) {
    if ((edited & bits_of<Widgets...>) && scene.state().has_any<Widgets...>(entity)) check_widget(scene, entity);
}

void unfold_shape(Scene& scene, Entity entity) {
    const Shape* shape = scene.get<Shape>(entity);
    if (!shape) {
        if (scene.get<Mesh>(entity)) scene.edit<Mesh>(entity).parts.clear();
        return;
    }
    std::weak_ptr<const Geometry>& shared = scene.state().shapes[{
        static_cast<float>(shape->kind), shape->size.x, shape->size.y, shape->size.z, shape->radius, shape->height,
        shape->tube_radius, static_cast<float>(shape->segments), static_cast<float>(shape->divisions)}];
    std::shared_ptr<const Geometry> geometry = shared.lock();
    if (!geometry) shared = geometry = std::make_shared<const Geometry>(make_geometry(*shape));
    scene.edit<Mesh>(entity).parts = {geometry};
}

void unfold_model(Scene& scene, Entity entity) {
    SceneState& state = scene.state();
    // Unfolding destroys entities, which moves components about, so it works on one held outside the registry.
    Unfolded unfolded = state.registry.get_or_emplace<Unfolded>(state.id(entity));
    unfold(scene, entity, unfolded);
    state.registry.replace<Unfolded>(state.id(entity), std::move(unfolded));
}

void animate(Scene& scene) {
    SceneState& state = scene.state();
    std::vector<std::pair<Entity, Unfolded*>> playing;
    for_each_edited(scene, bits_of<Animator>, [&](Entity entity) {
        Unfolded* unfolded = state.registry.try_get<Unfolded>(state.id(entity));
        const Animator* animator = scene.get<Animator>(entity);
        if (unfolded) choose_tracks(scene, animator, *unfolded);
        if (unfolded && animator) playing.emplace_back(entity, unfolded);
    });
    if (playing.empty()) return;
    parallel_for(playing.size(),
                 [&](std::size_t i) { sample_tracks(*scene.get<Animator>(playing[i].first), *playing[i].second); });
    for (const auto& [owner, unfolded] : playing) apply_tracks(scene, owner, *unfolded);
}

// Recomputes what the entities below `top`, and it, inherit. They count as edited from here on.
void propagate(Scene& scene, Entity top) {
    SceneState& state = scene.state();
    for (std::vector<Entity> open{top}; !open.empty();) {
        const Entity entity = open.back();
        open.pop_back();
        Node& node = state.node(entity);
        static const Node world;
        const Node& parent = node.parent ? state.node(node.parent) : world;
        const Instances* instances = state.find<Instances>(node.parent);
        const Visibility* visibility = state.find<Visibility>(entity);
        node.world_from_local = parent.world_from_local * state.find<Transform>(entity)->matrix();
        node.visible = parent.visible && (!visibility || visibility->visible);
        node.instancing_ancestor = instances && instances->include_children ? node.parent : parent.instancing_ancestor;
        node.receiver = state.find<Receiver>(entity) ? entity : parent.receiver;
        state.mark(entity, bits_of<Transform>);
        open.append_range(node.children);
    }
}

void place(Scene& scene) {
    SceneState& state = scene.state();
    std::vector<Entity> tops;
    for_each_edited(scene, placement_bits, [&](Entity entity) {
        for (Entity above = scene.parent(entity); above; above = scene.parent(above)) {
            if (state.node(above).edited & placement_bits) return;
        }
        tops.push_back(entity);
    });
    for (const Entity top : tops) propagate(scene, top);
    if (tops.empty()) return;
    for (const auto& [id, skin] : state.registry.view<const Skin>().each()) {
        const auto moved = [&](Entity joint) {
            const Node* node = state.find<Node>(joint);
            return !node || (node->edited & placement_bits);
        };
        if (std::ranges::any_of(skin.joints, moved)) state.mark({std::to_underlying(id)}, bits_of<Skin>);
    }
}

void pose_meshes(Scene& scene) {
    SceneState& state = scene.state();
    std::vector<Entity> posed;
    for_each_edited(scene, placement_bits | bits_of<Mesh, Skin>, [&](Entity entity) {
        const Mesh* mesh = state.find<Mesh>(entity);
        if (!mesh && state.storage<MeshPose>().remove(state.id(entity))) state.bounds.reset();
        if (!mesh) return;
        MeshPose& pose = state.registry.get_or_emplace<MeshPose>(state.id(entity));
        pose.parts.resize(mesh->parts.size());
        for (std::size_t i = 0; i < mesh->parts.size(); ++i) {
            if (!mesh->parts[i]) fail("mesh: part {} has no geometry", i);
            std::weak_ptr<const GeometryBounds>& shared = state.geometry_bounds[mesh->parts[i].get()];
            pose.parts[i].source = shared.lock();
            if (!pose.parts[i].source)
                shared = pose.parts[i].source = std::make_shared<const GeometryBounds>(mesh->parts[i]);
        }
        if (state.node(entity).edited & bits_of<Mesh>) check_overrides(scene, entity);
        posed.push_back(entity);
    });
    if (posed.empty()) return;
    state.bounds.reset();
    parallel_for(posed.size(), [&](std::size_t i) {
        within_entity(scene, posed[i], [&] { update_pose(scene, posed[i], *state.find<MeshPose>(posed[i])); });
    });
}

void publish(Scene& scene) {
    SceneState& state = scene.state();
    // Past this length, a reader that is so far behind does better to start afresh.
    const std::size_t kept = 4096 + 2 * state.storage<Node>().size();
    if (state.changes.size() > 2 * kept) {
        state.forgotten_changes += state.changes.size() - kept;
        state.changes.erase(state.changes.begin(), state.changes.end() - static_cast<std::ptrdiff_t>(kept));
        std::erase_if(state.shapes, [](const auto& entry) { return entry.second.expired(); });
        std::erase_if(state.geometry_bounds, [](const auto& entry) { return entry.second.expired(); });
    }
    for_each_edited(scene, ~0ull, [&](Entity entity) {
        Node& node = state.node(entity);
        const std::uint64_t edited = std::exchange(node.edited, 0);
        state.changes.push_back({entity, edited & placement_bits ? node.owned : edited, edited});
    });
    state.edited.clear();
}

}  // namespace

// If a step throws, the edits stay noted, so the update can be repeated once the fault is mended.
void Scene::update() {
    if (state_->edited.empty()) return;
    for_each_edited(*this, bits_of<Prefab, ModelInstance>, [&](Entity entity) { follow_prefab(*this, entity); });
    for_each_edited(*this, ~0ull, [&](Entity entity) {
        const std::uint64_t edited = state_->node(entity).edited;
#define LAMBENT_CHECK(Component, name) check_component<Component>(*this, entity, edited);
        LAMBENT_COMPONENTS(LAMBENT_CHECK)
        if (edited & bits_of<Atlas, Sprite, Tilemap, Polygon>) check_2d(*this, entity);
        check_if_widget<Widget, Panel, UiImage, Button, Checkbox, Slider, ProgressBar, TextField, ScrollArea>(
            *this, entity, edited);
        if (edited & bits_of<Shape>) unfold_shape(*this, entity);
        if (edited & bits_of<ModelInstance>) unfold_model(*this, entity);
    });
    animate(*this);
    place(*this);
    pose_meshes(*this);
    publish(*this);
}

Bounds Scene::bounds() const {
    if (state_->bounds) return *state_->bounds;
    Bounds& bounds = state_->bounds.emplace();
    for (const auto& [id, pose, node] : state_->registry.view<const MeshPose, const Node>().each()) {
        if (node.visible) bounds.add(pose.world_bounds);
    }
    return bounds;
}

const MeshPose& pose_of(const Scene& scene, Entity entity) {
    return scene.state().storage<MeshPose>().get(scene.state().id(entity));
}

const Receiver* receiver_of(const Scene& scene, Entity entity) {
    return scene.state().find<Receiver>(scene.state().node(entity).receiver);
}

void set_link(Scene& scene, Entity entity, Link link) {
    scene.state().registry.get_or_emplace<Unfolded>(scene.state().id(entity)).link = std::move(link);
    scene.state().touch(entity);
}

const Unfolded* unfolded_of(const Scene& scene, Entity entity) {
    return std::as_const(scene.state().registry).try_get<Unfolded>(scene.state().id(entity));
}

}  // namespace lambent
