#pragma once

#include <mutex>
#include <set>

#include "runtime/physics/world.h"

namespace lambent::physics {

// Which entities touch. Jolt tells of each pair of parts, from any thread, and forgets those that fall asleep.
class Contacts final : public JPH::ContactListener {
public:
    explicit Contacts(const World& world) : world_(world) {}

    // They touch in this step.
    void add(Contact contact);
    // Gives what began and what ended. A pair that was not added has ended, unless both its entities rest.
    std::vector<Contact> end_step(const std::function<bool(Entity)>& rests);
    // Whether it touched anything solid in the last step.
    bool is_supported(Entity entity) const { return supported_.contains(entity); }

private:
    using Pairs = std::map<std::pair<Entity, Entity>, Contact>;

    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg /*offset*/,
                                          const JPH::CollideShapeResult& /*result*/) override {
        return world_.pass_through({first.GetUserData()}, {second.GetUserData()})
                   ? JPH::ValidateResult::RejectAllContactsForThisBodyPair
                   : JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
    }
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(first, second, manifold, settings);
    }

    const World& world_;
    std::mutex mutex_;
    Pairs now_;
    Pairs before_;
    std::set<Entity> supported_;
};

}  // namespace lambent::physics
