// The runtime UI: its components, and its input. docs/ui.md describes them.
// Lengths are in a canvas's units, with +Y down. Colours are encoded, and come out as they are given.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "lambent/font.h"
#include "lambent/scene.h"

namespace lambent {

enum class CanvasScaling {
    fit_height,  // the canvas keeps its height, and is as wide as the picture's shape makes it
    fit_width,
    letterbox,  // it keeps its size, and all of it shows
    crop,       // it keeps its size, and fills the picture
    stretch,
    native,  // a unit is a pixel
};

// How controls look.
struct Theme {
    Rgba8 face{58, 64, 78, 255};  // of buttons
    Rgba8 well{22, 25, 32, 255};  // of fields, boxes and tracks
    Rgba8 accent{86, 156, 255, 255};
    float radius = 6.0f;
};

// Every entity below it is a widget. They are drawn parents first, and siblings in order; a later canvas covers an
// earlier.
struct UiCanvas {
    Vec2 size{1280.0f, 720.0f};
    CanvasScaling scaling = CanvasScaling::fit_height;
    Theme theme;
};

struct UiEvent {
    enum class Kind {
        enter,  // the pointer
        leave,
        press,
        release,
        click,   // released where it was pressed, or Enter or Space with the focus
        change,  // of a checkbox, a slider, a text field or a scroll area
        submit,  // Enter in a text field
        focus,
        blur,
    };

    Kind kind = Kind::click;
    Entity widget;
    Scene* scene = nullptr;  // the one that took the input, or one of its layers
};

// Places a widget in its parent. One without this component has the defaults.
struct Widget {
    Vec2 anchor{0.0f};      // this point of the widget lies on the same point of the parent; 0,0 is the top left
    Vec2 offset{0.0f};      // from there
    Vec2 size{0.0f};        // 0 with no stretch fits the content
    Vec2 stretch{0.0f};     // the share of the parent's size that is added; along a Stack, of what the others leave
    Vec2 padding{0.0f};     // at the sides, and above and below, of its children and its label
    float rotation = 0.0f;  // degrees, clockwise
    Vec2 scale{1.0f};
    Vec2 pivot{0.5f};  // of those two
    // These three reach all below it.
    float opacity = 1.0f;
    bool clips = false;
    bool enabled = true;
    bool blocks = true;    // if it has a panel or an image, it keeps the pointer from what lies under it
    Asset<Shader> shader;  // takes the place of shaders.ui
    Parameters parameters;

    // The rest is not saved.
    std::function<void(const UiEvent&)> on_event;
    struct {
        bool hovered = false;
        bool pressed = false;
        bool focused = false;
        std::size_t caret = 0;  // in bytes
        Vec2 grip{0.0f};        // where it was pressed
    } state;                    // that handle_ui_input keeps
};

enum class StackDirection { column, row };
enum class Justify { start, center, end, spread };

// Lines the children up. Their anchors and stretch still place them across the line.
struct Stack {
    StackDirection direction = StackDirection::column;
    float gap = 8.0f;
    Justify justify = Justify::start;
};

// On a control, this or a UiImage takes the place of its background.
struct Panel {
    Rgba8 color{22, 25, 32, 216};
    float radius = 0.0f;
    float border = 0.0f;
    Rgba8 border_color{255};
};

struct UiImage {
    Texture texture;  // an image, or a camera's picture
    Rgba8 color{255};
    Vec4 region{0.0f};   // left, top, width and height, in texels; zero is all of it
    Vec4 slices{0.0f};   // texels at the left, top, right and bottom that do not stretch
    float scale = 1.0f;  // units for each texel, of those and of its own size
};

enum class TextAlign { automatic, start, center, end };  // from the left, or from the top

// UTF-8 text. On a control it is the caption. Outside a canvas it is drawn in the 2D scene, around its entity.
struct Label {
    std::string text;
    std::vector<Asset<Font>> fonts;  // each character takes the first that has it, and at last the built-in one
    float size = 18.0f;              // of an em
    Rgba8 color{255};
    TextAlign align = TextAlign::automatic;  // centred on a button and in the scene, else where its script starts
    TextAlign vertical_align = TextAlign::automatic;  // centred
    bool wraps = true;                                // at the widget's width
    float max_width = 0.0f;                           // at which it wraps anyway; 0 is none
    float line_spacing = 1.0f;
    int layer = 0;  // in the scene
};

// A control whose colour is wholly transparent, as it is by default, takes the theme's.

struct Button {
    Rgba8 color{0};
};

struct Checkbox {
    bool checked = false;
    Rgba8 color{0};
};

struct Slider {
    float value = 0.0f;
    float min = 0.0f;
    float max = 1.0f;
    float step = 0.0f;  // 0 is smooth
    Rgba8 color{0};
};

struct ProgressBar {
    float value = 0.0f;  // 0 to 1
    Rgba8 color{0};
};

// One line. A Label on the same entity gives its style, and the hint that shows while it is empty.
struct TextField {
    std::string text;
    int max_length = 0;  // characters; 0 is no limit
};

// Clips its children, and scrolls them.
struct ScrollArea {
    Vec2 offset{0.0f};
    bool horizontal = false;
    bool vertical = true;
};

enum class UiKey { other, tab, enter, space, escape, backspace, erase, left, right, up, down, home, end };

// One thing that the user did.
struct UiInput {
    enum class Kind {
        move,
        press,  // of the pointer's main button
        release,
        wheel,
        key,  // pressed or repeated
        text,
    };

    Kind kind = Kind::move;
    Vec2 position{0.0f};  // of the pointer, for the first four: pixels from the picture's top left; it may lie outside
    Vec2 wheel{0.0f};     // notches; positive shows what is to the left, or above
    UiKey key = UiKey::other;
    bool shift = false;
    std::string text;
};

struct UiResponse {
    std::vector<UiEvent> events;
    std::vector<bool> consumed;  // for each input; the others are left to the game
    bool has_pointer = false;    // it is over a widget, or dragging one
    bool has_keyboard = false;   // a text field has the focus
};

// Applies the input to the widgets of a scene and of its layers, as they lie in a picture of that size. Then it calls
// Widget::on_event for each event.
UiResponse handle_ui_input(Scene& scene, Size size, std::span<const UiInput> inputs);
// Gives a control the keyboard's focus; with none, takes it away.
void set_focus(Scene& scene, Entity widget);
// In pixels, clockwise from its top left. Nothing for one that is hidden, or on no canvas.
std::optional<std::array<Vec2, 4>> corners_of(Scene& scene, Entity widget, Size size);

}  // namespace lambent
