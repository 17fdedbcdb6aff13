// What was changed in the parts of a model or a prefab.
#pragma once

#include "scene/tables.h"

namespace lambent {

// The parts of an entity as its file has them, in a scene of their own, to tell changes from. What they refer to are
// the entities of the edited scene, so that equal references compare equal.
class Pristine {
public:
    Pristine(const Scene& edited, Entity owner);

    struct Part {
        std::string key;
        std::string path;  // as with_inner_parts gives it
        Entity entity;     // in the edited scene; it may have been destroyed
        Entity original;
        bool is_in_place = true;        // it has the parent that it had
        bool goes_with_parent = false;  // that has been destroyed
    };

    Scene scene;
    std::map<Entity, std::vector<Part>> parts;  // of that owner, and of each of its parts that is an owner too

private:
    void pair_up(const Scene& edited, Entity owner, Entity own, const std::string& prefix);

    std::map<Entity, Entity> entity_of_original_;
    std::vector<std::function<void()>> restorations_;
};

// For each component, the fields that differ from the baseline's. One that only the baseline has is null.
Json::Object changes_of(const Scene& scene, Entity entity, const Scene& fresh, Entity baseline, References& references);
void apply_change(Scene& scene, Entity entity, std::string_view component, const Json& change, References& references);

}  // namespace lambent
