// An entity, as physics has it.
#pragma once

#include "lambent/error.h"
#include "runtime/physics/contacts.h"

namespace lambent::physics {

// In seconds.
struct Times {
    double frame;  // since the last one
    double steps;  // all that are about to be taken, which may be none
    double lead;   // by which they will end after the frame
};

class Actor {
public:
    Actor(World& world, Entity entity) : world_(world), entity_(entity) {}
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    virtual ~Actor() = default;

    // Takes in what was changed in the scene, ahead of the steps. If it throws, the entity has no part in them,
    // and is tried again once it has changed.
    virtual void take(const Scene& scene, const Times& times) = 0;
    virtual void before_step(float /*seconds*/, Contacts& /*contacts*/) {}
    virtual void after_step() {}
    // Puts the entity that share of the way through the last step.
    virtual void give(Scene& scene, double share) = 0;
    // Whether Jolt looked for none of its contacts in the last step.
    virtual bool rests() const = 0;
    // It may be invalid.
    virtual JPH::BodyID body() const = 0;

protected:
    // Throws for one that Jolt's floats cannot hold.
    JPH::RVec3 place_in_metres(const DVec3& place) const {
        const JPH::RVec3 metres = world_.in_metres(place);
        if (!(metres.Length() < 1e9f)) throw Error("it is too far from the origin");
        return metres;
    }

    World& world_;
    Entity entity_;
};

// Of an entity that has a Body or a Collider.
std::unique_ptr<Actor> make_rigid_body(World& world, Entity entity);
// Of one that has a Character.
std::unique_ptr<Actor> make_walker(World& world, Entity entity);

}  // namespace lambent::physics
