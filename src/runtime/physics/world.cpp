#include "runtime/physics/world.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

#include "core/text.h"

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

// Each layer has a tree of its own, and all meet but the fixed with the fixed.
struct Layers {
    JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
    JPH::ObjectLayerPairFilterTable pairs{2};

    Layers() {
        for (const JPH::ObjectLayer layer : {fixed_layer, moving_layer}) {
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
            pairs.EnableCollision(layer, moving_layer);
        }
    }
};

}  // namespace

World::World(double units) : units_per_meter(units), scratch(start_jolt()) {
    static const Layers layers;
    static const JPH::ObjectVsBroadPhaseLayerFilterTable searches(layers.trees, 2, layers.pairs, 2);
    const int helpers = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 0, 7);
    jobs_ = std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, helpers);
    system.Init(max_bodies, 0, 2 * max_contacts, max_contacts, layers.trees, searches, layers.pairs);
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

void World::wake_around(JPH::BodyID body) {
    JPH::AABox box = bodies().GetTransformedShape(body).GetWorldSpaceBounds();
    box.ExpandBy(JPH::Vec3::sReplicate(0.1f));
    bodies().ActivateBodiesInAABox(box, {}, {});
}

}  // namespace lambent::physics
