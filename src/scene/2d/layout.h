// Where the widgets lie in a picture. Drawing and input both go by this.
#pragma once

#include "assets/text/lines.h"
#include "lambent/ui.h"
#include "scene/2d/area.h"

namespace lambent {

// Its own space has the origin at its top left corner. It points into the scene.
struct PlacedWidget {
    Entity entity;
    const Widget* widget = nullptr;  // the defaults, if it has none
    const Theme* theme = nullptr;
    const PlacedWidget* parent = nullptr;
    const PlacedWidget* clipper = nullptr;  // the nearest above that clips
    float opacity = 1.0f;
    bool enabled = true;

    Mat3 picture_from_own{1.0f};
    Vec2 size{0.0f};
    Area window;          // through which its children show, if it clips: all but the scroll bars
    Area inner;           // that less the padding: for its children and its text
    Vec2 overflow{0.0f};  // how far it can scroll
    Vec2 scrolled{0.0f};

    const Label* label = nullptr;  // the style of the text; null if it has none
    TextBlock text;
    Vec2 text_corner{0.0f};

    Vec2 to_picture(const Vec2& point) const { return picture_from_own * Vec3(point, 1.0f); }
    // Not a number, if the widget is scaled to nothing.
    Vec2 from_picture(const Vec2& pixel) const { return inverse(picture_from_own) * Vec3(pixel, 1.0f); }

    // The parts of controls.
    Area check_box() const;
    Area slider_travel() const;  // of the knob's middle, as high as the knob
    Area scroll_thumb(int axis) const;
};

// Of the visible widgets, in the order of drawing, as of the scene's last update. It may be moved, and not copied.
using UiLayout = std::vector<PlacedWidget>;
UiLayout lay_out(const Scene& scene, Size picture);

// The share of the spare room that goes before the text. Nothing for TextAlign::automatic.
std::optional<float> share_of(TextAlign align);
// Left, top, width and height, in texels.
Vec4 region_of(const Scene& scene, const UiImage& image);

}  // namespace lambent
