#pragma once

#include <string>
#include <vector>

#include "lambent/scene.h"

namespace lambent::editor {

// The comments of a scene or a material, which is written afresh when it is saved. Each is tied to the value beside
// it, by its entity and the keys below that, so it follows an entity that is renamed or moved.
class Comments {
public:
    // The scene has just been read from the text. What was read before is kept for its own entities, which an undo may
    // bring back.
    void read(std::string_view json, const Scene& scene);
    // The text is as Json::dump lays it out. A comment whose value is no longer written goes to the nearest that is.
    std::string added_to(std::string_view json, const Scene& scene) const;

    struct Anchor {
        Entity entity;  // none for what lies outside the entities
        std::vector<std::string> keys;

        auto operator<=>(const Anchor&) const = default;
    };
    enum class Place { above, beside, last_inside, below };
    struct Comment {
        std::string text;
        Anchor anchor;
        Place place = Place::above;
        bool is_outdated = false;  // it is of an earlier reading
    };

private:
    std::vector<Comment> comments_;
};

}  // namespace lambent::editor
