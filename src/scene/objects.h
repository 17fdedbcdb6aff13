// Numbers what the id channel tells apart. Hidden objects count too, so the numbers hold from frame to frame.
#pragma once

#include <map>

#include "lambent/channels.h"
#include "lambent/scene.h"

namespace lambent {

class ObjectNumbers {
public:
    // As of the scene's last update.
    explicit ObjectNumbers(const Scene& scene);

    std::uint32_t id_of(Entity mesh, std::size_t copy) const;

    std::vector<SeenObject> objects;  // by id, from 1

private:
    struct Ids {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    std::map<Entity, Ids> of_mesh_;
};

}  // namespace lambent
