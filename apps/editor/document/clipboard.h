#pragma once

#include <map>
#include <set>

#include "lambent/scene.h"

namespace lambent::editor {

// Entities that were copied. They can be pasted into any scene.
class Clipboard {
public:
    void copy(const Scene& scene, const std::set<Entity>& entities);
    bool is_empty() const { return tops_.empty(); }
    // Where they were in the world, and at the top of the tree.
    std::vector<Entity> paste(Scene& scene) const;

private:
    Scene held_;  // it is never updated
    std::uint64_t source_ = 0;
    std::vector<Entity> tops_;
    // A stand-in for each other entity that they refer to. That of a material is a copy of it.
    std::map<Entity, Entity> originals_;
};

}  // namespace lambent::editor
