// Numbers what the id channel tells apart. Hidden objects count too, so the numbers hold from frame to frame.
#pragma once

#include <map>

#include "lambent/labels.h"

namespace lambent {

class ObjectNumbers {
public:
    // As of the scene's last update. Joined, a model's meshes are one object even with no Annotation.
    ObjectNumbers(const Scene& scene, bool joins_models);

    std::uint32_t id_of(Entity mesh, std::size_t copy) const;

    std::vector<SeenObject> objects;  // by id, from 1

private:
    struct Ids {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    std::map<Entity, Ids> of_mesh_;
};

struct ClassNumbers {
    // As RenderOptions::classes describes.
    ClassNumbers(const Scene& scene, std::span<const SeenObject> objects, std::vector<std::string> given);

    std::vector<std::string> names;        // by number, from 1
    std::vector<std::uint32_t> of_object;  // by id, from 1; 0 for one that is not labelled
};

// Gives labels that have their ids, in order, all that does not depend on the camera.
void describe_objects(const Scene& scene, const ObjectNumbers& numbers, std::span<ObjectLabel> labels);

}  // namespace lambent
