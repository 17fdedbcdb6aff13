#include "runtime/physics/world.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

#include "core/text.h"
#include "runtime/physics/shapes.h"

namespace lambent::physics {
namespace {

constexpr JPH::uint max_bodies = 65536;
constexpr JPH::uint max_contacts = 65536;

// Nothing of Jolt's can be made before this, so it gives the first thing that is.
std::unique_ptr<JPH::TempAllocator> start_jolt() {
    static std::once_flag once;
    std::call_once(once, [] {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    });
    return std::make_unique<JPH::TempAllocatorImplWithMallocFallback>(96 << 20);
}

Entity entity_of(const JPH::Body& body) {
    return &body == &JPH::Body::sFixedToWorld ? Entity() : Entity{body.GetUserData()};
}

}  // namespace

World::World(double units) : units_per_meter(units), scratch(start_jolt()) {
    const int helpers = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 0, 7);
    jobs_ = std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, helpers);
    system.Init(max_bodies, 0, 2 * max_contacts, max_contacts, layers, layers, layers);
    using Part = const JPH::SubShapeID&;
    system.SetCombineFriction([](const JPH::Body& first, Part first_part, const JPH::Body& second, Part second_part) {
        return std::sqrt(surface_of(first, first_part).friction * surface_of(second, second_part).friction);
    });
    system.SetCombineRestitution(
        [](const JPH::Body& first, Part first_part, const JPH::Body& second, Part second_part) {
            return std::max(surface_of(first, first_part).restitution, surface_of(second, second_part).restitution);
        });
}

void World::step(float seconds) {
    // Jolt's own settings suit crates under the Earth's gravity: they drop any bounce under 1 m/s, and let bodies sink
    // 2 cm into each other. Only what gravity adds in a step or two must not bounce, or nothing would come to rest.
    JPH::PhysicsSettings settings = system.GetPhysicsSettings();
    settings.mMinVelocityForRestitution = std::max(2.0f * seconds * system.GetGravity().Length(), 0.001f);
    settings.mPenetrationSlop = 0.002f;
    system.SetPhysicsSettings(settings);
    const bool overflows = system.Update(seconds, 1, scratch.get(), jobs_.get()) != JPH::EPhysicsUpdateError::None;
    if (overflows && !std::exchange(has_overflowed_, true))
        warn(text("physics: there are more than {} contacts, so some are left out", max_contacts));
}

JPH::Body& World::add_body(Entity entity, const JPH::BodyCreationSettings& settings) {
    JPH::Body* body = bodies().CreateBody(settings);
    if (!body) fail("there are too many bodies");
    bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
    return *(bodies_[entity] = body);
}

void World::remove_body(Entity entity) {
    while (is_jointed(entity)) remove_constraint(*joints_of_body_.at(entity).begin());
    const JPH::BodyID id = bodies_.extract(entity).mapped()->GetID();
    wake_around(id);
    bodies().RemoveBody(id);
    bodies().DestroyBody(id);
}

void World::add_constraint(Entity entity, JPH::TwoBodyConstraint* constraint, bool collides) {
    const Tie& tie = ties_[entity] = {
        constraint, std::minmax({entity_of(*constraint->GetBody1()), entity_of(*constraint->GetBody2())}), collides};
    for (const Entity body : {tie.bodies.first, tie.bodies.second}) joints_of_body_[body].insert(entity);
    if (!collides) passing_.insert(tie.bodies);
    system.AddConstraint(constraint);
    bodies().ActivateConstraint(constraint);
}

void World::remove_constraint(Entity entity) {
    const auto removed = ties_.extract(entity);
    if (!removed) return;
    const Tie& tie = removed.mapped();
    for (const Entity body : {tie.bodies.first, tie.bodies.second}) {
        if (joints_of_body_[body].erase(entity); joints_of_body_[body].empty()) joints_of_body_.erase(body);
    }
    if (!tie.collides) passing_.erase(passing_.find(tie.bodies));
    bodies().ActivateConstraint(tie.constraint);
    system.RemoveConstraint(tie.constraint);
}

JPH::TwoBodyConstraint* World::constraint_of(Entity entity) const {
    return ties_.contains(entity) ? ties_.at(entity).constraint.GetPtr() : nullptr;
}

void World::wake_around(JPH::BodyID body) {
    JPH::AABox box = bodies().GetTransformedShape(body).GetWorldSpaceBounds();
    box.ExpandBy(JPH::Vec3::sReplicate(0.1f));
    bodies().ActivateBodiesInAABox(box, {}, {});
}

}  // namespace lambent::physics
