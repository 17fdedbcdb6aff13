#include "runtime/physics/joints.h"

#include <Jolt/Physics/Constraints/ConeConstraint.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

#include "core/math.h"
#include "scene/label.h"

namespace lambent::physics {
namespace {

// All that its frames follow from.
auto placement_of(const Joint& joint) {
    return std::tie(joint.kind, joint.other, joint.anchor, joint.axis, joint.other_anchor);
}

auto limits_of(const Joint& joint) {
    return std::tie(joint.limited, joint.min, joint.max, joint.collides);
}

auto motor_of(const Joint& joint) {
    return std::tie(joint.motor, joint.target, joint.strength);
}

// Its position is then an angle.
bool turns(const Joint& joint) {
    return joint.kind == JointKind::hinge || joint.kind == JointKind::ball;
}

DMat4 rigid_frame_of(const Scene& scene, Entity entity) {
    if (!entity) return DMat4(1.0);
    const Transform place = Transform::from_matrix(scene.world_from_local(entity));
    return Transform{place.translation, place.rotation}.matrix();
}

// Jolt's limits lie on either side of the position that a joint is made in.
void check_limits(const Joint& joint) {
    if (!joint.limited || joint.kind == JointKind::fixed) return;
    if (joint.kind != JointKind::ball && joint.min > joint.max) fail("its min is above its max");
    if ((joint.kind == JointKind::hinge || joint.kind == JointKind::slider) && (joint.min > 0.0f || joint.max < 0.0f))
        fail("it starts at the position 0, which its limits must hold");
    if (joint.max < 0.0f) fail("its max is below 0");
}

}  // namespace

float Joints::unit_of(const Joint& joint) const {
    return turns(joint) ? glm::degrees(1.0f) : static_cast<float>(world_.units_per_meter);
}

JPH::TwoBodyConstraint* Joints::make_constraint(const Made& made) const {
    const Joint& joint = made.recipe;
    std::array<JPH::Body*, 2> bodies{};
    std::array<JPH::Vec3, 2> points{}, axes{}, normals{};
    for (int i = 0; i < 2; ++i) {
        bodies[i] = made.bodies[i] ? world_.body_of(made.bodies[i]) : &JPH::Body::sFixedToWorld;
        const JPH::RMat44 place = bodies[i]->GetWorldTransform();
        points[i] = place * world_.in_metres(made.frames[i][3]);
        axes[i] = place.Multiply3x3(to_jolt(Vec3(made.frames[i][0]))).Normalized();
        normals[i] = place.Multiply3x3(to_jolt(Vec3(made.frames[i][1]))).Normalized();
    }
    const auto create = [&](auto& settings) {
        settings.mPoint1 = points[0];
        settings.mPoint2 = points[1];
        return settings.Create(*bodies[0], *bodies[1]);
    };
    const float most = turns(joint) ? pi : FLT_MAX;
    const float low = joint.limited ? std::max(joint.min / unit_of(joint), -most) : -most;
    const float high = joint.limited ? std::min(joint.max / unit_of(joint), most) : most;
    const auto create_moving = [&](auto& settings) {
        settings.mNormalAxis1 = normals[0];
        settings.mNormalAxis2 = normals[1];
        settings.mLimitsMin = low;
        settings.mLimitsMax = high;
        return create(settings);
    };

    if (joint.kind == JointKind::hinge) {
        JPH::HingeConstraintSettings hinge;
        std::tie(hinge.mHingeAxis1, hinge.mHingeAxis2) = axes;
        return create_moving(hinge);
    }
    if (joint.kind == JointKind::slider) {
        JPH::SliderConstraintSettings slider;
        std::tie(slider.mSliderAxis1, slider.mSliderAxis2) = axes;
        return create_moving(slider);
    }
    if (joint.kind == JointKind::ball) {
        JPH::ConeConstraintSettings ball;
        std::tie(ball.mTwistAxis1, ball.mTwistAxis2) = axes;
        ball.mHalfConeAngle = high;
        return create(ball);
    }
    if (joint.kind == JointKind::distance) {
        JPH::DistanceConstraintSettings rod;
        rod.mMinDistance = joint.limited ? std::max(low, 0.0f) : made.length;
        rod.mMaxDistance = joint.limited ? high : made.length;
        return create(rod);
    }
    JPH::FixedConstraintSettings weld;
    std::tie(weld.mAxisX1, weld.mAxisX2) = axes;
    std::tie(weld.mAxisY1, weld.mAxisY2) = normals;
    return create(weld);
}

void Joints::drive(JPH::TwoBodyConstraint& constraint, const Joint& joint) const {
    const float target = joint.target / unit_of(joint);
    const auto state = static_cast<JPH::EMotorState>(joint.motor);  // they are in one order
    if (joint.kind == JointKind::hinge) {
        auto& hinge = static_cast<JPH::HingeConstraint&>(constraint);
        hinge.GetMotorSettings().SetTorqueLimit(joint.strength);
        hinge.SetMotorState(state);
        hinge.SetTargetAngularVelocity(target);
        hinge.SetTargetAngle(target);
    } else if (joint.kind == JointKind::slider) {
        auto& slider = static_cast<JPH::SliderConstraint&>(constraint);
        slider.GetMotorSettings().SetForceLimit(joint.strength);
        slider.SetMotorState(state);
        slider.SetTargetVelocity(target);
        slider.SetTargetPosition(target);
    }
    world_.bodies().ActivateConstraint(&constraint);
}

void Joints::take(const Scene& scene, Entity entity, Made& made) {
    const Joint& joint = *scene.get<Joint>(entity);
    const auto body_at = [&](Entity from) {
        while (from && !world_.body_of(from)) from = scene.parent(from);
        return from;
    };
    // A joint goes with the body that held it.
    if (joint.other && !scene.contains(joint.other)) return world_.remove_constraint(entity);
    const std::array bodies{body_at(joint.other), body_at(entity)};
    const Joint before = std::exchange(made.recipe, joint);
    const bool is_placed_anew =
        std::exchange(made.bodies, bodies) != bodies || placement_of(before) != placement_of(joint);
    if (is_placed_anew || limits_of(before) != limits_of(joint)) world_.remove_constraint(entity);
    if (is_placed_anew) {
        const DMat4& own = scene.world_from_local(entity);
        const DQuat turn(DVec3(1, 0, 0), normalize_or(DMat3(own) * DVec3(joint.axis), DVec3(0, 1, 0)));
        std::array anchors{own * DVec4(joint.anchor, 1.0), own * DVec4(joint.anchor, 1.0)};
        if (joint.kind == JointKind::distance)
            anchors[0] =
                (joint.other ? scene.world_from_local(joint.other) : DMat4(1.0)) * DVec4(joint.other_anchor, 1.0);
        for (int i = 0; i < 2; ++i)
            made.frames[i] = inverse(rigid_frame_of(scene, bodies[i])) * Transform{anchors[i], turn}.matrix();
        made.length = world_.in_metres(anchors[1] - anchors[0]).Length();
    }

    JPH::TwoBodyConstraint* constraint = world_.constraint_of(entity);
    const bool is_new = !constraint;
    if (is_new) {
        if (!bodies[1]) fail("there is no body here or above");
        if (joint.other && !bodies[0]) fail("its other, {}, has no body or collider", label_of(scene, joint.other));
        const auto can_move = [&](Entity end) { return end && (scene.get<Body>(end) || scene.get<Character>(end)); };
        if (std::ranges::none_of(bodies, can_move)) fail("neither end has a body, so nothing can move");
        if (bodies[0] == bodies[1]) fail("it joins a body to itself");
        check_limits(joint);
        world_.add_constraint(entity, constraint = make_constraint(made), joint.collides);
    }
    const bool runs = joint.motor == Motor::speed && joint.target != 0.0f;
    if (is_new || runs || motor_of(before) != motor_of(joint)) drive(*constraint, joint);
}

void Joints::take(const Scene& scene) {
    std::erase_if(made_, [&](const auto& entry) {
        const bool is_gone = !scene.contains(entry.first) || !scene.get<Joint>(entry.first);
        if (is_gone) world_.remove_constraint(entry.first);
        return is_gone;
    });
    for (const Entity entity : scene.all<Joint>()) {
        Made& made = made_[entity];
        try {
            take(scene, entity, made);
        } catch (const Error& error) {
            if (std::exchange(made.fault, error.what()) != error.what())
                warn(text("{}: joint: {}", label_of(scene, entity), error.what()));
        }
    }
}

void Joints::give(Scene& scene) const {
    for (const auto& [entity, made] : made_) {
        const JPH::TwoBodyConstraint* constraint = world_.constraint_of(entity);
        if (!constraint) continue;
        const auto frame = [&](int side) {
            const JPH::Body& body = side == 0 ? *constraint->GetBody1() : *constraint->GetBody2();
            return Transform{world_.in_units(body.GetPosition()), from_jolt(body.GetRotation())}.matrix() *
                   made.frames[side];
        };
        const DMat4 moved = inverse(frame(0)) * frame(1);
        const std::array positions{0.0, glm::degrees(std::atan2(moved[1].z, moved[1].y)), moved[3].x,
                                   glm::degrees(std::acos(std::clamp(moved[0].x, -1.0, 1.0))),
                                   length(DVec3(moved[3]))};  // in the order of JointKind
        const auto position = static_cast<float>(positions[std::to_underlying(made.recipe.kind)]);
        if (scene.get<Joint>(entity)->position != position) scene.edit<Joint>(entity).position = position;
    }
}

}  // namespace lambent::physics
