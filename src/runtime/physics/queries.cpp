// Rays, shape casts and overlaps.
#include "runtime/physics/state.h"
// Jolt's other headers must follow its first.
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "core/text.h"
#include "runtime/physics/shapes.h"
#include "scene/tables.h"

namespace lambent {
namespace {

using namespace physics;

struct BodyRule final : JPH::BodyFilter {
    explicit BodyRule(std::function<bool(const JPH::Body&)> rule) : counts(std::move(rule)) {}
    bool ShouldCollideLocked(const JPH::Body& body) const override { return counts(body); }

    std::function<bool(const JPH::Body&)> counts;
};

bool is_solid_and(const std::function<bool(Entity)>& counts, const JPH::Body& body) {
    return !body.IsSensor() && (!counts || counts({body.GetUserData()}));
}

bool is_ignored(const World& world, const Collider& shape, const JPH::Body& body) {
    return std::ranges::contains(shape.ignores, world.layers.name_of(body.GetObjectLayer()));
}

DVec3 unit_direction(const DVec3& origin, const DVec3& direction, double distance) {
    const DVec3 unit = normalize(direction);
    if (!std::isfinite(length(unit) + length(origin)) || !(distance >= 0.0))
        fail("a ray needs a finite origin, a direction that is not zero, and a distance from 0");
    return unit;
}

// Nothing lies beyond the bodies' bounds, and a longer ray would only lose precision.
double useful_distance(const World& world, const DVec3& origin, double distance) {
    const JPH::AABox all = world.system.GetBounds();
    if (!all.IsValid()) return 0.0;
    return std::min(distance, world.units_per_meter *
                                  ((all.GetCenter() - world.in_metres(origin)).Length() + all.GetSize().Length()));
}

struct PlacedShape {
    PlacedShape(const World& world, const Collider& collider, const Transform& place) {
        Codec<Collider>::check(collider);
        Codec<Transform>::check(place);
        shape = make_shape(collider, place.scale / world.units_per_meter);
        center = JPH::RMat44::sRotationTranslation(to_jolt(place.rotation), world.in_metres(place.translation))
                     .PreTranslated(shape->GetCenterOfMass());
        if (!(center.GetTranslation().Length() < 1e9f)) fail("the shape is too far from the origin");
    }

    JPH::ShapeRefC shape;
    JPH::RMat44 center;  // of its mass
};

}  // namespace

std::optional<RayHit> Physics::cast_ray(const DVec3& origin, const DVec3& direction, double distance,
                                        const std::function<bool(Entity)>& counts) const {
    const DVec3 unit = unit_direction(origin, direction, distance);
    if (!state_) return std::nullopt;
    World& world = state_->world;
    distance = useful_distance(world, origin, distance);
    const JPH::RRayCast ray(world.in_metres(origin), world.in_metres(unit * distance));
    const BodyRule solids([&](const JPH::Body& body) { return is_solid_and(counts, body); });
    JPH::RayCastResult hit;
    if (!world.system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit, {}, {}, solids)) return std::nullopt;
    const JPH::Vec3 normal = world.bodies()
                                 .GetTransformedShape(hit.mBodyID)
                                 .GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
    distance *= hit.mFraction;
    return RayHit{{world.bodies().GetUserData(hit.mBodyID)}, origin + unit * distance, from_jolt(normal), distance};
}

std::optional<RayHit> Physics::cast_shape(const Collider& shape, const Transform& start, const DVec3& direction,
                                          double distance, const std::function<bool(Entity)>& counts) const {
    const DVec3 unit = unit_direction(start.translation, direction, distance);
    if (!state_) return std::nullopt;
    World& world = state_->world;
    const PlacedShape placed(world, shape, start);
    distance = useful_distance(world, start.translation, distance);
    const JPH::RShapeCast cast(placed.shape, JPH::Vec3::sOne(), placed.center, world.in_metres(unit * distance));
    const BodyRule solids(
        [&](const JPH::Body& body) { return is_solid_and(counts, body) && !is_ignored(world, shape, body); });
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> nearest;
    world.system.GetNarrowPhaseQueryNoLock().CastShape(cast, {}, JPH::RVec3::sZero(), nearest, {}, {}, solids);
    if (!nearest.HadHit()) return std::nullopt;
    const JPH::ShapeCastResult& hit = nearest.mHit;
    return RayHit{{world.bodies().GetUserData(hit.mBodyID2)},
                  world.in_units(hit.mContactPointOn2),
                  -from_jolt(hit.mPenetrationAxis.NormalizedOr(to_jolt(Vec3(unit)))),
                  distance * hit.mFraction};
}

std::vector<Entity> Physics::overlap(const Collider& shape, const Transform& place) const {
    if (!state_) return {};
    World& world = state_->world;
    const PlacedShape placed(world, shape, place);
    const BodyRule counted([&](const JPH::Body& body) { return !is_ignored(world, shape, body); });
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::ClosestHitPerBodyCollisionCollector<JPH::CollideShapeCollector> all;
    world.system.GetNarrowPhaseQueryNoLock().CollideShape(placed.shape, JPH::Vec3::sOne(), placed.center, settings,
                                                          JPH::RVec3::sZero(), all, {}, {}, counted);
    std::vector<Entity> entities;
    for (const JPH::CollideShapeResult& hit : all.mHits) entities.push_back({world.bodies().GetUserData(hit.mBodyID2)});
    std::ranges::sort(entities);
    return entities;
}

std::string Physics::layer_of(Entity entity) const {
    if (!state_ || !state_->members.contains(entity)) return {};
    const JPH::BodyID body = state_->members.at(entity).actor->body();
    return body.IsInvalid() ? "" : state_->world.layers.name_of(state_->world.bodies().GetObjectLayer(body));
}

}  // namespace lambent
