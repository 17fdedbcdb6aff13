#pragma once

#include "lambent/ui.h"

namespace lambent::test {

inline const UiCanvas native_canvas{.scaling = CanvasScaling::native};

template <class... Components>
Entity add_below(Scene& scene, Entity parent, Components... components) {
    const Entity entity = scene.add("widget", std::move(components)...);
    scene.set_parent(entity, parent);
    return entity;
}

}  // namespace lambent::test
