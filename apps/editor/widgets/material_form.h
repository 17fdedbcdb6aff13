#pragma once

#include "widgets/form.h"

namespace lambent::editor {

// Its table, layer by layer. One in a scene may start from a file.
void draw_material(Editor& editor, const Material& material, const Setter& set, bool is_in_scene);

}  // namespace lambent::editor
