// What shows the entities that draw nothing themselves.
#pragma once

#include "editor.h"
#include "viewport/sight.h"

namespace lambent::editor {

// Billboards and wire shapes. Gives the entity whose billboard is under the pointer, if any.
Entity draw_gizmos(const Scene& scene, const Selection& selection, const Sight& sight);
// The uppermost 2D piece whose box is at that place in the window.
Entity piece_2d_at(const Scene& scene, const Sight& sight, const Vec2& place);
// Of the entities and all below them: their meshes, their 2D pieces, or else their places.
Bounds extent_of(const Scene& scene, const std::vector<Entity>& entities);

}  // namespace lambent::editor
