#include "runtime/physics/state.h"

#include <ranges>

#include "runtime/physics/shapes.h"
#include "scene/label.h"
#include "scene/tables.h"

namespace lambent {

using namespace physics;

void Physics::State::take(const Scene& scene, const std::vector<Entity>& entities, const Times& times) {
    std::erase_if(members, [&](const auto& entry) {
        return !std::ranges::binary_search(entities, entry.first) ||
               entry.second.walks != (scene.get<Character>(entry.first) != nullptr);
    });
    const std::size_t known = members.size();
    for (const Entity entity : entities) {
        Member& member = members[entity];
        if (!member.actor) {
            member.walks = scene.get<Character>(entity);
            member.actor = member.walks ? make_walker(world, entity) : make_rigid_body(world, entity);
        }
        try {
            member.actor->take(scene, times);
        } catch (const Error& error) {
            if (std::exchange(member.fault, error.what()) != error.what())
                warn(text("{}: collider: {}", label_of(scene, entity), error.what()));
        }
    }
    joints.take(scene);
    // Bodies that are added one by one make a poor tree.
    if (members.size() > known + 256) world.system.OptimizeBroadPhase();

    const JPH::Vec3 gravity = to_jolt(scene.settings.physics.gravity);
    if (gravity == world.system.GetGravity()) return;
    world.system.SetGravity(gravity);
    world.bodies().ActivateBodiesInAABox(JPH::AABox(JPH::Vec3::sZero(), 1e9f), {}, {});
}

std::vector<Contact> Physics::State::step(float seconds) {
    for (const Member& member : std::views::values(members)) member.actor->before_step(seconds, contacts);
    world.step(seconds);
    for (const Member& member : std::views::values(members)) member.actor->after_step();
    return contacts.end_step(
        [&](Entity entity) { return members.contains(entity) && members.at(entity).actor->rests(); });
}

Physics::Physics() = default;
Physics& Physics::operator=(Physics&&) noexcept = default;
Physics::~Physics() = default;

std::vector<Contact> Physics::update(Scene& scene, double seconds) {
    std::vector<Entity> entities = scene.all<Collider>();
    std::erase_if(entities, [&](Entity entity) { return is_adopted(scene, entity); });
    entities.append_range(scene.all<Body>());
    entities.append_range(scene.all<Character>());
    if (entities.empty() && !state_ && scene.all<Joint>().empty()) return {};
    std::ranges::sort(entities);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());

    const PhysicsSettings& settings = scene.settings.physics;
    if (!state_ || state_->world.units_per_meter != settings.units_per_meter)
        state_ = std::make_unique<State>(settings.units_per_meter);
    // It steps past the frame's time and looks back, so that what is shown does not lag. The tolerance keeps frames
    // of one step each from being taken as two and then none.
    const double step = 1.0 / settings.rate;
    const int steps = static_cast<int>(std::max(std::ceil((seconds - state_->lead) / step - 1e-6), 0.0));
    state_->lead = std::max(state_->lead + steps * step - seconds, 0.0);

    scene.update();
    state_->take(scene, entities, {seconds, steps * step, state_->lead});
    std::vector<Contact> contacts;
    for (int i = 0; i < steps; ++i) contacts.append_range(state_->step(static_cast<float>(step)));
    for (const State::Member& member : std::views::values(state_->members))
        member.actor->give(scene, std::max(1.0 - state_->lead / step, 0.0));
    state_->joints.give(scene);
    return contacts;
}

bool Physics::is_at_rest(const Scene& scene) const {
    return !state_ || std::ranges::all_of(state_->members, [&](const auto& member) {
        if (const Character* character = scene.get<Character>(member.first))
            return character->on_ground && character->walk == Vec3(0.0f);
        const Body* body = scene.get<Body>(member.first);
        return !body || body->kind != BodyKind::dynamic || member.second.actor->rests() || !member.second.fault.empty();
    });
}

bool settle(Scene& scene, double seconds, const std::function<void()>& on_step) {
    if (!(seconds >= 0.0 && seconds <= 3600.0)) fail("bodies settle for 0 to 3600 seconds, and not for {}", seconds);
    if (scene.all<Body>().empty() && scene.all<Character>().empty()) warn("nothing settles: no entity has a body");
    check_settings(scene.settings);
    const double step = 1.0 / scene.settings.physics.rate;
    Physics physics;
    bool rests = false;
    for (int done = 0; !rests && done * step < seconds; ++done) {
        if (on_step) on_step();
        physics.update(scene, std::min(step, seconds - done * step));
        rests = physics.is_at_rest(scene);
    }
    scene.update();
    return rests;
}

}  // namespace lambent
