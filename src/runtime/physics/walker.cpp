// The character controller. Jolt slides its capsule through the world; a smaller body inside is what others meet.
#include "runtime/physics/actor.h"
// Jolt's other headers must follow its first.
#include <Jolt/Physics/Character/CharacterVirtual.h>

#include "runtime/physics/shapes.h"
#include "runtime/placement.h"

namespace lambent::physics {
namespace {

class Walker final : public Actor {
public:
    using Actor::Actor;

    void take(const Scene& scene, const Times& /*times*/) override {
        const Character before = std::exchange(own_, *scene.get<Character>(entity_));
        const DVec3& translation = scene.get<Transform>(entity_)->translation;
        if (!capsule_ || translation != given_) {
            const JPH::RVec3 place = place_in_metres(scene.world_from_local(entity_)[3]);
            before_ = after_ = scene.world_from_local(entity_)[3];
            rebuild(place);
        } else if (own_.radius != before.radius || own_.height != before.height || own_.layer != before.layer ||
                   own_.ignores != before.ignores) {
            rebuild(capsule_->GetPosition());
        }
        capsule_->SetMaxSlopeAngle(glm::radians(own_.max_slope));
        capsule_->SetMaxStrength(own_.strength);
    }

    void before_step(float seconds, Contacts& contacts) override {
        if (!capsule_) return;
        const JPH::Vec3 gravity = own_.gravity_scale * world_.system.GetGravity();
        float rise = world_.in_metres(own_.vertical_speed);
        JPH::Vec3 velocity = world_.in_metres(DVec3(own_.walk.x, 0.0, own_.planar ? 0.0 : own_.walk.z));
        capsule_->UpdateGroundVelocity();
        // While it stands gravity is left out, or it would creep down every slope.
        const bool stood = stands(rise);
        if (!stood) rise += gravity.GetY() * seconds;
        velocity += stood ? capsule_->GetGroundVelocity() : JPH::Vec3(0.0f, rise, 0.0f);
        capsule_->SetLinearVelocity(velocity);

        const float plane = capsule_->GetPosition().GetZ();
        const JPH::Vec3 step(0.0f, world_.in_metres(own_.step_height), 0.0f);
        capsule_->ExtendedUpdate(seconds, gravity, {.mStickToFloorStepDown = -step, .mWalkStairsStepUp = step}, {},
                                 world_.system.GetDefaultLayerFilter(layer_), {}, {}, *world_.scratch);
        JPH::RVec3 place = capsule_->GetPosition();
        if (own_.planar) {
            place.SetZ(plane);
            capsule_->SetPosition(place);
        }
        before_ = std::exchange(after_, world_.in_units(place));
        own_.velocity = (after_ - before_) / double{seconds};

        rise = velocity.GetY();
        for (const JPH::CharacterVirtual::Contact& contact : capsule_->GetActiveContacts()) {
            if (!contact.mHadCollision && contact.mDistance > 0.001f) continue;
            if (!contact.mIsSensorB && contact.mContactNormal.GetY() < -0.7f) rise = std::min(rise, 0.0f);  // a ceiling
            const Vec3 normal = -from_jolt(contact.mContactNormal);
            const Vec3 closing = world_.in_units(velocity - contact.mLinearVelocity);
            contacts.add({entity_, Entity{contact.mUserData}, true, contact.mIsSensorB,
                          world_.in_units(contact.mPosition), normal, std::max(dot(closing, normal), 0.0f)});
        }
        own_.on_ground = stands(rise);
        if (own_.on_ground) rise = capsule_->GetGroundVelocity().GetY();
        own_.vertical_speed = static_cast<float>(std::clamp(rise * world_.units_per_meter, -1e6, 1e6));
    }

    void give(Scene& scene, double share) override {
        if (!capsule_) return;
        given_ = placed_at(scene, entity_, before_ == after_ ? after_ : mix(before_, after_, share), {}).translation;
        if (scene.get<Transform>(entity_)->translation != given_) scene.edit<Transform>(entity_).translation = given_;
        if (*scene.get<Character>(entity_) != own_) scene.set(entity_, own_);
    }

    bool rests() const override { return false; }
    JPH::BodyID body() const override { return capsule_ ? capsule_->GetInnerBodyID() : JPH::BodyID(); }

private:
    // It is on the ground, and is not leaving it.
    bool stands(float rise) const {
        return capsule_->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround &&
               rise - capsule_->GetGroundVelocity().GetY() < 0.1f;
    }

    void rebuild(JPH::RVec3Arg place) {
        const float radius = world_.in_metres(own_.radius);
        const float height = world_.in_metres(own_.height);
        JPH::CharacterVirtualSettings settings;
        settings.mShape = make_capsule(radius, height);
        settings.mInnerBodyShape = make_capsule(0.9f * radius, height);
        settings.mInnerBodyLayer = layer_ = world_.layers.object_layer(own_.layer, own_.ignores, true);
        settings.mSupportingVolume = {JPH::Vec3::sAxisY(), 0.5f * height};  // its lower end alone
        settings.mMaxSlopeAngle = glm::radians(own_.max_slope);
        settings.mEnhancedInternalEdgeRemoval = true;
        capsule_ = nullptr;
        capsule_ = new JPH::CharacterVirtual(&settings, place, JPH::Quat::sIdentity(), entity_.id, &world_.system);
    }

    JPH::Ref<JPH::CharacterVirtual> capsule_;
    JPH::ObjectLayer layer_ = 0;
    Character own_;
    DVec3 before_{0.0};  // the last step, in the world
    DVec3 after_{0.0};
    DVec3 given_{0.0};  // to its Transform
};

}  // namespace

std::unique_ptr<Actor> make_walker(World& world, Entity entity) {
    return std::make_unique<Walker>(world, entity);
}

}  // namespace lambent::physics
