// Moving and sizing widgets by where they lie, as the runtime's own layout has it in a picture of some size.
#pragma once

#include "lambent/ui.h"

namespace lambent::editor {

// Changes its offset, so that the point at a share of its size lies at the pixel.
void pin_widget(Scene& scene, Entity entity, Size picture, const Vec2& share, const Vec2& pixel);
// The opposite side or corner stays. A side is -1 for the left or the top, 0 for neither, and 1.
void resize_widget(Scene& scene, Entity entity, Size picture, glm::ivec2 side, const Vec2& pixel);
// It stays where it is, and as large.
void anchor_widget(Scene& scene, Entity entity, Size picture, const Vec2& anchor, const Vec2& stretch);

}  // namespace lambent::editor
