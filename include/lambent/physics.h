// Rigid bodies and characters, with no Game around them. This is in the library lambent::runtime.
#pragma once

#include <functional>
#include <optional>

#include "lambent/gameplay.h"
#include "lambent/scene.h"

namespace lambent {

// Two entities have begun to touch, or ceased to.
struct Contact {
    Entity first;
    Entity second;
    bool begins = true;
    bool is_trigger = false;
    // These three are of the beginning.
    DVec3 point{0.0};
    Vec3 normal{0.0f};   // from the first into the second
    float speed = 0.0f;  // at which they closed along it
};

struct RayHit {
    Entity entity;
    DVec3 point{0.0};
    Vec3 normal{0.0f};
    double distance = 0.0;
};

// Keeps a simulation in step with a scene's Bodies, Colliders, Characters and Joints. A scene with none costs nothing.
class Physics {
public:
    Physics();
    Physics& operator=(Physics&&) noexcept;
    ~Physics();

    // Takes in what was changed in the scene, steps until it is that much later, and puts each entity where it is at
    // just that time, between two steps. Gives the contacts in the order of their steps, and then of their entities.
    std::vector<Contact> update(Scene& scene, double seconds);
    // Whether every body slept through the last step, and every character stood still on the ground.
    bool is_at_rest(const Scene& scene) const;
    // The nearest collider, as the last update left them. Triggers are passed through.
    std::optional<RayHit> cast_ray(const DVec3& origin, const DVec3& direction, double distance,
                                   const std::function<bool(Entity)>& counts = {}) const;
    // The same for a box, a sphere or a capsule, which also passes through the layers that it ignores.
    std::optional<RayHit> cast_shape(const Collider& shape, const Transform& start, const DVec3& direction,
                                     double distance, const std::function<bool(Entity)>& counts = {}) const;
    // What such a shape touches there, triggers too, in the order of the entities.
    std::vector<Entity> overlap(const Collider& shape, const Transform& place) const;
    // Empty for an entity that is no collider, body or character.
    std::string layer_of(Entity entity) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Runs physics for that long, or until all is at rest, and tells whether it is. The scene's time stands still. It calls
// the function before each step, which may throw to end it.
bool settle(Scene& scene, double seconds, const std::function<void()>& on_step = {});

}  // namespace lambent
