#include "runtime/physics/contacts.h"

namespace lambent::physics {

void Contacts::add(Contact contact) {
    if (contact.second < contact.first) {
        std::swap(contact.first, contact.second);
        contact.normal = -contact.normal;
    }
    // The hardest stands for the pair, in whatever order the threads came.
    const auto rank = [](const Contact& one) {
        return std::tie(one.speed, one.point.x, one.point.y, one.point.z, one.normal.x, one.normal.y, one.normal.z);
    };
    const std::scoped_lock lock(mutex_);
    Contact& known = now_.try_emplace({contact.first, contact.second}, contact).first->second;
    if (rank(known) < rank(contact)) known = contact;
}

void Contacts::OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                              JPH::ContactSettings& /*settings*/) {
    const JPH::RVec3 point = manifold.GetWorldSpaceContactPointOn1(0);
    const Vec3 normal = from_jolt(manifold.mWorldSpaceNormal);
    const Vec3 closing = world_.in_units(first.GetPointVelocity(point) - second.GetPointVelocity(point));
    add({.first = {first.GetUserData()},
         .second = {second.GetUserData()},
         .is_trigger = first.IsSensor() || second.IsSensor(),
         .point = world_.in_units(point),
         .normal = normal,
         .speed = std::max(dot(closing, normal), 0.0f)});
}

std::vector<Contact> Contacts::end_step(const std::function<bool(Entity)>& rests) {
    std::vector<Contact> changes;
    for (const auto& [pair, contact] : before_) {
        if (now_.contains(pair)) continue;
        if (rests(pair.first) && rests(pair.second)) {
            now_.emplace(pair, contact);
        } else {
            changes.emplace_back(contact).begins = false;
        }
    }
    supported_.clear();
    for (const auto& [pair, contact] : now_) {
        if (!contact.is_trigger) supported_.insert({pair.first, pair.second});
        if (!before_.contains(pair)) changes.push_back(contact);
    }
    before_ = std::exchange(now_, {});
    return changes;
}

}  // namespace lambent::physics
