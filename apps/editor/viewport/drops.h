#pragma once

#include "editor.h"
#include "viewport/sight.h"

namespace lambent::editor {

// Does with a file what suits it and whatever is seen at that place in the window.
void drop_file(Editor& editor, const Sight& sight, const Vec2& place, const fs::path& file);
// Finds the mesh there, or else the 2D piece. With neither, the point is on the ground.
void pick_at(Editor& editor, const Sight& sight, const Vec2& place, const std::function<void(const Pick&)>& take);

}  // namespace lambent::editor
