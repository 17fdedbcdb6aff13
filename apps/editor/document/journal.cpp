#include "document/journal.h"

#include "scene/2d/content.h"
#include "scene/parameters.h"
#include "scene/tables.h"

namespace lambent::editor {
namespace {

// An update checks only what was edited, but these depend on other entities too.
void check_dependents(const Scene& scene) {
    const auto check = [&](Entity entity, void (*rule)(const Scene&, Entity)) {
        within(scene.name(entity), [&] { rule(scene, entity); });
    };
    for (const Entity entity : scene.all<Sprite>()) check(entity, check_2d);
    for (const Entity entity : scene.all<Tilemap>()) check(entity, check_2d);
    for (const Entity entity : scene.all<Mesh>()) check(entity, check_overrides);
}

}  // namespace

Journal::Journal(Scene& scene) : scene_(scene) {
    catch_up();
}

void Journal::add(const Patch& patch) {
    static std::uint64_t revisions = 0;
    revision_ = ++revisions;
    whole_.append(patch);
    if (!unsent_) unsent_.emplace();
    unsent_->append(patch);
}

void Journal::catch_up() {
    scene_.update();
    add(take_patch(scene_));
}

std::optional<Journal::Entry> Journal::record(const std::function<void(Scene&)>& work) {
    try {
        work(scene_);
        scene_.update();
        check_settings(scene_.settings);
        check_dependents(scene_);
    } catch (...) {
        apply(whole_.inverse_of(take_patch(scene_)), scene_);
        scene_.update();
        take_patch(scene_);
        throw;
    }
    Entry entry{take_patch(scene_)};
    if (entry.forward.records.empty() && equal_fields(Codec<Settings>::fields(), &scene_.settings, &whole_.settings))
        return std::nullopt;
    entry.backward = whole_.inverse_of(entry.forward);
    add(entry.forward);
    return entry;
}

}  // namespace lambent::editor
