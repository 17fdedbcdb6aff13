#include "runtime/physics/actor.h"
// Jolt's other headers must follow its first.
#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include "runtime/physics/shapes.h"
#include "runtime/placement.h"

namespace lambent::physics {
namespace {

// All that Jolt's body is made from.
struct Recipe {
    Body body;  // at rest
    std::vector<Piece> pieces;

    Recipe() = default;
    Recipe(const Scene& scene, Entity entity) : pieces(pieces_of(scene, entity)) {
        const Body* own = scene.get<Body>(entity);
        body = own ? *own : Body{.kind = BodyKind::fixed};
        body.velocity = body.angular_velocity = Vec3(0.0f);
    }
    // It speaks for the whole, as a trigger and by its layer.
    const Collider& collider() const { return pieces[0].collider; }
    bool operator==(const Recipe&) const = default;
};

JPH::EAllowedDOFs freedoms_of(const Body& body) {
    using enum JPH::EAllowedDOFs;
    return (body.planar ? Plane2D : All) & (body.turns ? All : TranslationX | TranslationY | TranslationZ);
}

Transform between(const Transform& from, const Transform& to, double share) {
    return {mix(from.translation, to.translation, share), normalize(slerp(from.rotation, to.rotation, share))};
}

class RigidBody final : public Actor {
public:
    using Actor::Actor;
    ~RigidBody() override { remove(); }

    void take(const Scene& scene, const Times& times) override {
        const DMat4& matrix = scene.world_from_local(entity_);
        const bool has_moved = std::exchange(matrix_, matrix) != matrix;
        const bool keeps_moving = std::exchange(had_moved_, has_moved) && has_moved;
        const Transform last = placed_;
        if (has_moved) placed_ = Transform::from_matrix(matrix);
        Recipe recipe(scene, entity_);
        const bool is_rescaled = distance(placed_.scale, scale_) > 1e-4 * length(scale_);
        if (recipe != recipe_ || is_rescaled) {
            recipe_ = std::move(recipe);
            scale_ = placed_.scale;
            rebuild(scene);
        } else if (id_.IsInvalid()) {
            return;
        } else if (kind() == BodyKind::fixed && has_moved) {
            world_.wake_around(id_);
            jump(true, true);
            world_.wake_around(id_);
        }
        // It is led to where it will be as the steps end, or its speed would beat with the frames.
        if (kind() == BodyKind::kinematic && times.steps > 0.0)
            follow(keeps_moving && times.lead > 0.0 ? between(last, placed_, 1.0 + times.lead / times.frame) : placed_,
                   times.steps);
        if (kind() == BodyKind::dynamic) take_changes(*scene.get<Transform>(entity_), *scene.get<Body>(entity_));
    }

    void before_step(float seconds, Contacts& contacts) override {
        was_active_ = !id_.IsInvalid() && world_.bodies().IsActive(id_);
        if (!was_active_ || kind() != BodyKind::dynamic) return;
        JPH::Body& body = *world_.system.GetBodyLockInterfaceNoLock().TryGetBody(id_);
        damp(*body.GetMotionProperties(), seconds);
        // Jolt would stop whatever moves slowly for half a second, also what drifts or has only begun to fall.
        const bool is_pulled = !(recipe_.body.gravity_scale * world_.system.GetGravity()).IsNearZero(0.0f);
        const bool moves = !body.GetLinearVelocity().IsNearZero() || !body.GetAngularVelocity().IsNearZero();
        const bool is_held = (contacts.is_supported(entity_) && (recipe_.collider().friction > 0.0f || !moves)) ||
                             world_.is_jointed(entity_);
        if (!is_held && (is_pulled || moves)) body.ResetSleepTimer();
    }

    void after_step() override {
        if (id_.IsInvalid() || kind() != BodyKind::dynamic) return;
        before_ = after_;
        after_ = {world_.in_units(world_.bodies().GetPosition(id_)), from_jolt(world_.bodies().GetRotation(id_))};
    }

    void give(Scene& scene, double share) override {
        if (id_.IsInvalid() || kind() != BodyKind::dynamic) return;
        const bool is_still = before_.translation == after_.translation && before_.rotation == after_.rotation;
        const Transform now = is_still ? after_ : between(before_, after_, share);
        given_ = placed_at(scene, entity_, now.translation, now.rotation);
        const Transform& own = *scene.get<Transform>(entity_);
        if (own.translation != given_.translation || own.rotation != given_.rotation) scene.set(entity_, given_);

        Body body = *scene.get<Body>(entity_);
        body.velocity = velocity_ = clamp(world_.in_units(world_.bodies().GetLinearVelocity(id_)), -1e6, 1e6);
        body.angular_velocity = spin_ = clamp(degrees(from_jolt(world_.bodies().GetAngularVelocity(id_))), -1e6f, 1e6f);
        if (body != *scene.get<Body>(entity_)) scene.set(entity_, body);
    }

    bool rests() const override { return !id_.IsInvalid() && !was_active_; }
    JPH::BodyID body() const override { return id_; }

private:
    BodyKind kind() const { return recipe_.body.kind; }

    // Jolt takes a share of the speed in each step, which stops a body dead once the damping reaches the rate.
    void damp(JPH::MotionProperties& motion, float seconds) const {
        motion.SetLinearDamping(-std::expm1(-recipe_.body.damping * seconds) / seconds);
        motion.SetAngularDamping(-std::expm1(-recipe_.body.angular_damping * seconds) / seconds);
    }

    void remove() {
        if (!std::exchange(id_, {}).IsInvalid()) world_.remove_body(entity_);
    }

    void rebuild(const Scene& scene) {
        remove();
        const Body& body = recipe_.body;
        const bool is_dynamic = kind() == BodyKind::dynamic;
        const Collider& collider = recipe_.collider();
        // Only what is awake looks for contacts with the fixed.
        const bool senses = collider.trigger && collider.senses_static;
        const BodyKind motion = senses && !is_dynamic ? BodyKind::kinematic : kind();
        JPH::BodyCreationSettings settings(
            make_shape(scene, recipe_.pieces, scale_ / world_.units_per_meter, is_dynamic),
            place_in_metres(placed_.translation), to_jolt(placed_.rotation),
            static_cast<JPH::EMotionType>(motion),  // they are in one order
            world_.layers.object_layer(collider.layer, collider.ignores, motion != BodyKind::fixed));
        settings.mUserData = entity_.id;
        settings.mIsSensor = collider.trigger;
        settings.mCollideKinematicVsNonDynamic = senses;
        settings.mAllowSleeping = !senses;
        settings.mUseManifoldReduction = recipe_.pieces.size() == 1;  // or pieces would share one's friction
        settings.mGravityFactor = body.gravity_scale;
        settings.mLinearDamping = settings.mAngularDamping = 0.0f;  // see damp()
        // Jolt's own are 500 m/s and 7.5 turns a second. These leave room for all that the fields allow.
        settings.mMaxLinearVelocity = 1e9f;
        settings.mMaxAngularVelocity = 1e5f;
        if (is_dynamic) settings.mAllowedDOFs = freedoms_of(body);
        if (is_dynamic && body.continuous) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        // A mesh, or a hull that is flat, has no volume to spread its mass through.
        JPH::MassProperties& mass = settings.mMassPropertiesOverride = settings.GetShape()->GetMassProperties();
        if (!(mass.mMass > 0.0f))
            mass.SetMassAndInertiaOfSolidBox(settings.GetShape()->GetLocalBounds().GetSize() + to_jolt(Vec3(0.01f)), 1);
        mass.ScaleToMass(body.mass);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;

        id_ = world_.add_body(entity_, settings).GetID();
        if (kind() == BodyKind::fixed) world_.wake_around(id_);
        before_ = after_ = placed_;
        had_moved_ = false;
        given_ = *scene.get<Transform>(entity_);
        velocity_ = spin_ = Vec3(0.0f);
    }

    // To where the entity is, with nothing in between.
    void jump(bool moves, bool turns) {
        if (moves) before_.translation = after_.translation = placed_.translation;
        if (turns) before_.rotation = after_.rotation = placed_.rotation;
        world_.bodies().SetPositionAndRotation(id_, place_in_metres(after_.translation), to_jolt(after_.rotation),
                                               JPH::EActivation::Activate);
    }

    void follow(const Transform& goal, double seconds) {
        const bool has_arrived = after_.translation == goal.translation && after_.rotation == goal.rotation;
        after_ = goal;
        if (has_arrived) return world_.bodies().SetLinearAndAngularVelocity(id_, to_jolt(Vec3(0)), to_jolt(Vec3(0)));
        world_.bodies().MoveKinematic(id_, place_in_metres(goal.translation), to_jolt(goal.rotation),
                                      static_cast<float>(seconds));
    }

    // Whatever differs from what it was given, someone has set.
    void take_changes(const Transform& own, const Body& body) {
        const bool moves = own.translation != given_.translation;
        const bool turns = own.rotation != given_.rotation;
        if (moves || turns) jump(moves, turns);
        if (body.velocity != velocity_) world_.bodies().SetLinearVelocity(id_, world_.in_metres(DVec3(body.velocity)));
        if (body.angular_velocity != spin_)
            world_.bodies().SetAngularVelocity(id_, to_jolt(radians(body.angular_velocity)));
    }

    JPH::BodyID id_;
    Recipe recipe_;
    DVec3 scale_{0.0};
    bool was_active_ = false;
    bool had_moved_ = false;  // in the last frame

    DMat4 matrix_{0.0};  // the entity's in the world, and the same in parts
    Transform placed_;
    Transform before_;  // the last step, in the world
    Transform after_;

    // What the entity was last given.
    Transform given_;
    Vec3 velocity_{0.0f};
    Vec3 spin_{0.0f};
};

}  // namespace

std::unique_ptr<Actor> make_rigid_body(World& world, Entity entity) {
    return std::make_unique<RigidBody>(world, entity);
}

}  // namespace lambent::physics
