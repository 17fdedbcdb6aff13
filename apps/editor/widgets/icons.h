#pragma once

#include "lambent/scene.h"
#include "widgets/gui.h"

namespace lambent::editor {

enum class Icon {
    empty,
    mesh,
    material,
    sun,
    lamp,
    camera,
    probe,
    sound,
    particles,
    cutter,
    flat,
    widget,
    eye,
    folder,
    page
};

// By the component that says most about it.
Icon icon_of(const Scene& scene, Entity entity);
void paint_icon(Icon icon, const Vec2& middle, float radius, ImU32 color);

}  // namespace lambent::editor
