#pragma once

#include "editor.h"
#include "viewport/sight.h"

namespace lambent::editor {

inline constexpr FileKind droppable[] = {FileKind::scene, FileKind::model,    FileKind::material, FileKind::shader,
                                         FileKind::image, FileKind::panorama, FileKind::sound,    FileKind::script};

// Gives a file to that entity, as its script or to all its meshes, or else adds it below. None is the top of the tree.
void drop_file(Editor& editor, Entity entity, const fs::path& file);
// Does with a file what suits it and whatever is seen at that place in the window.
void drop_file(Editor& editor, const Sight& sight, const Vec2& place, const fs::path& file);
// Finds the mesh there, or else the 2D piece. With neither, the point is on the ground.
void pick_at(Editor& editor, const Sight& sight, const Vec2& place, const std::function<void(const Pick&)>& take);

}  // namespace lambent::editor
