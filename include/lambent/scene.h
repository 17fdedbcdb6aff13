#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lambent/components.h"
#include "lambent/material.h"
#include "lambent/settings.h"

namespace lambent {

struct SceneState;

// A tree of entities, and the settings that it is drawn with. It notes what is set or edited, so that a renderer's
// work follows what changed.
class Scene {
public:
    Scene();
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    ~Scene();

    Settings settings;

    // A new entity has a Transform, and the components given.
    Entity create(std::string name = {}, Entity parent = {});
    template <class... Components>
    Entity add(std::string name, Components... components) {
        const Entity entity = create(std::move(name));
        (set(entity, std::move(components)), ...);
        return entity;
    }
    // Destroys those below it too.
    void destroy(Entity entity);
    bool contains(Entity entity) const;
    // How many entities it has.
    std::size_t size() const;

    const std::string& name(Entity entity) const;
    void rename(Entity entity, std::string name);
    // The shallowest entity of that name, or none. A path such as "car/wheel" looks for each name below the one before.
    Entity find(std::string_view name, Entity below = {}) const;
    Entity parent(Entity entity) const;
    // With no entity, the roots.
    std::span<const Entity> children(Entity entity = {}) const;
    void set_parent(Entity entity, Entity parent);

    template <class Component>
    void set(Entity entity, Component component) {
        edit<Component>(entity) = std::move(component);
    }
    // Adds the component if it is missing. Make the change before the next update or render.
    template <class Component>
    Component& edit(Entity entity);
    // Null if the entity has none.
    template <class Component>
    const Component* get(Entity entity) const;
    template <class Component>
    void remove(Entity entity);
    // The entities that have the component, oldest first.
    template <class Component>
    std::vector<Entity> all() const;

    // Sets a setting such as "shadows.cascades", or a field such as "lamp.light.intensity", from text.
    void assign(std::string_view key, std::string_view value);
    // The same for one entity, with a key such as "light.intensity". It adds the component if that is missing.
    void assign(Entity entity, std::string_view key, std::string_view value);
    // A setting, or a field of an entity, as text that assign takes. A missing component gives its defaults.
    std::string value(std::string_view key) const;
    std::string value(Entity entity, std::string_view key) const;

    // Moves time on, and every Animator with it.
    void advance(double seconds);
    double time() const;
    // Checks what changed, unfolds shapes and models, poses animations, and brings the three below up to date.
    // Rendering calls it.
    void update();
    const DMat4& world_from_local(Entity entity) const;
    bool is_visible(Entity entity) const;
    // Of the visible meshes, as they are posed.
    Bounds bounds() const;

    // For the library's own use.
    SceneState& state() const { return *state_; }

private:
    std::unique_ptr<SceneState> state_;
};

// The least Y of the visible meshes' vertices, as of the last update. Far strays do not count.
double lowest_point(const Scene& scene);

// Opens a *.scene.json file, or makes a scene whose one root holds a model, or shows a material on a ball.
Scene load_scene(const std::filesystem::path& file);
void save_scene(Scene& scene, const std::filesystem::path& file);

}  // namespace lambent
