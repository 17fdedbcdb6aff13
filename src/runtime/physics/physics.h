#pragma once

#include "lambent/game.h"

namespace lambent {

// Keeps a world of Jolt's in step with a scene's Bodies, Colliders and Characters. A scene with none costs nothing.
class Physics {
public:
    Physics();
    Physics& operator=(Physics&&) noexcept;
    ~Physics();

    // Takes in what was changed in the scene, steps until it is that much later, and puts each entity where it is at
    // just that time, between two steps. Gives the contacts in the order of their steps, and then of their entities.
    std::vector<Contact> update(Scene& scene, double seconds);
    std::optional<RayHit> cast_ray(const DVec3& origin, const DVec3& direction, double distance,
                                   const std::function<bool(Entity)>& counts) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lambent
