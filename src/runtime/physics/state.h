#pragma once

#include "runtime/physics/actor.h"
#include "runtime/physics/joints.h"

namespace lambent {

struct Physics::State {
    explicit State(double units_per_meter) : world(units_per_meter) { world.system.SetContactListener(&contacts); }

    struct Member {
        std::unique_ptr<physics::Actor> actor;
        bool walks = false;
        std::string fault;  // that has been warned of
    };

    // Adds and removes actors, and shows each its entity.
    void take(const Scene& scene, const std::vector<Entity>& entities, const physics::Times& times);
    std::vector<Contact> step(float seconds);

    physics::World world;
    physics::Contacts contacts{world};
    std::map<Entity, Member> members;
    physics::Joints joints{world};
    double lead = 0.0;  // seconds by which the last step ended after the frame
};

}  // namespace lambent
