#include "scene/tables.h"

namespace lambent {
namespace {

constexpr FieldInfo themed{.help = "Wholly transparent takes the theme's"};

}  // namespace

static Fields fields_of(const Theme*) {
    static constexpr Field fields[] = {
        field<&Theme::face>("face", {.help = "Of buttons"}),
        field<&Theme::well>("well", {.help = "Of fields, boxes and tracks"}),
        field<&Theme::accent>("accent", {.help = "Of values and of the focus"}),
        field<&Theme::radius>("radius", {.help = "Of the controls' corners", .min = 0}),
    };
    return fields;
}

Fields fields_of(const UiCanvas*) {
    static constexpr Field fields[] = {
        field<&UiCanvas::size>("size", {.help = "The size that the UI was designed for", .min = 1}),
        field<&UiCanvas::scaling>("scaling", {.help = "How the UI is scaled to the picture",
                                              .choices = "fit_height|fit_width|letterbox|crop|stretch|native"}),
        field<&UiCanvas::theme>("theme", {.help = "How controls look"}),
    };
    return fields;
}

Fields fields_of(const Widget*) {
    static constexpr Field fields[] = {
        field<&Widget::anchor>(
            "anchor",
            {.help = "The point of the widget that lies on the same point of its parent; 0,0 is the top left"}),
        field<&Widget::offset>("offset", {.help = "From the anchor, right and down"}),
        field<&Widget::size>("size", {.help = "0 with no stretch fits the content"}),
        field<&Widget::stretch>(
            "stretch",
            {.help = "The fraction of the parent's size to add; along a stack, of the room that is left", .min = 0}),
        field<&Widget::padding>("padding", {.help = "At the sides, and above and below, of its content", .min = 0}),
        field<&Widget::rotation>("rotation", {.help = "Clockwise", .unit = "degrees"}),
        field<&Widget::scale>("scale", {.help = "It does not change the layout"}),
        field<&Widget::pivot>("pivot", {.help = "Of the rotation and the scale"}),
        field<&Widget::opacity>("opacity", {.help = "Of this widget and its descendants", .min = 0, .max = 1}),
        field<&Widget::clips>("clips", {.help = "Clips its descendants to its edges"}),
        field<&Widget::enabled>("enabled", {.help = "False dims the controls here and below, and they ignore input"}),
        field<&Widget::blocks>("blocks", {.help = "Whether its panel or image consumes the pointer"}),
        field<&Widget::shader>("shader", {.help = "A .wshader that takes the place of shaders.ui"}),
        field<&Widget::parameters>("parameters", {.help = "Of the shader; parameters.NAME sets one"}),
    };
    return fields;
}

Fields fields_of(const Stack*) {
    static constexpr Field fields[] = {
        field<&Stack::direction>("direction", {.help = "In which the children follow", .choices = "column|row"}),
        field<&Stack::gap>("gap", {.help = "Between the children"}),
        field<&Stack::justify>("justify", {.help = "Where the children go if there is room to spare",
                                           .choices = "start|center|end|spread"}),
    };
    return fields;
}

Fields fields_of(const Panel*) {
    static constexpr Field fields[] = {
        field<&Panel::color>("color", {.help = "Of its inside"}),
        field<&Panel::radius>("radius", {.help = "Of its corners", .min = 0}),
        field<&Panel::border>("border", {.help = "Width of a line inside its edge", .min = 0}),
        field<&Panel::border_color>("border_color", {.help = "Of that line"}),
    };
    return fields;
}

Fields fields_of(const UiImage*) {
    static constexpr Field fields[] = {
        field<&UiImage::texture>("texture", {.help = "An image, or a camera's picture"}),
        field<&UiImage::color>("color", {.help = "Multiplies it"}),
        field<&UiImage::region>("region",
                                {.help = "Left, top, width, height; zero is all", .unit = "texels", .min = 0}),
        field<&UiImage::slices>(
            "slices", {.help = "What does not stretch: left, top, right, bottom", .unit = "texels", .min = 0}),
        field<&UiImage::scale>("scale", {.help = "Units for each texel, of the slices and of its own size", .min = 0}),
    };
    return fields;
}

Fields fields_of(const Label*) {
    static constexpr Field fields[] = {
        field<&Label::text>("text", {.help = "UTF-8"}),
        field<&Label::fonts>("fonts", {.help = "Files; a character takes the first that has it, or the built-in font"}),
        field<&Label::size>("size", {.help = "Of an em", .min = 1e-6, .max = 1e6}),
        field<&Label::color>("color", {.help = "Of the text"}),
        field<&Label::align>("align", {.help = "From the left", .choices = "auto|start|center|end"}),
        field<&Label::vertical_align>("vertical_align", {.help = "From the top", .choices = "auto|start|center|end"}),
        field<&Label::wraps>("wraps", {.help = "At the widget's width"}),
        field<&Label::max_width>("max_width", {.help = "The width at which it always wraps; 0 is no limit", .min = 0}),
        field<&Label::line_spacing>("line_spacing", {.help = "Times the font's", .min = 0, .max = 100}),
        field<&Label::layer>("layer", {.help = "Outside a canvas, a higher one covers a lower"}),
    };
    return fields;
}

Fields fields_of(const Button*) {
    static constexpr Field fields[] = {field<&Button::color>("color", themed)};
    return fields;
}

Fields fields_of(const Checkbox*) {
    static constexpr Field fields[] = {
        field<&Checkbox::checked>("checked", {.help = "A click toggles it"}),
        field<&Checkbox::color>("color", themed),
    };
    return fields;
}

Fields fields_of(const Slider*) {
    static constexpr Field fields[] = {
        field<&Slider::value>("value", {.help = "Where the knob is"}),
        field<&Slider::min>("min", {.help = "At the left"}),
        field<&Slider::max>("max", {.help = "At the right"}),
        field<&Slider::step>("step", {.help = "Between the values that it stops at; 0 is smooth", .min = 0}),
        field<&Slider::color>("color", themed),
    };
    return fields;
}

Fields fields_of(const ProgressBar*) {
    static constexpr Field fields[] = {
        field<&ProgressBar::value>("value", {.help = "0 or less is empty, and 1 or more is full"}),
        field<&ProgressBar::color>("color", themed),
    };
    return fields;
}

Fields fields_of(const TextField*) {
    static constexpr Field fields[] = {
        field<&TextField::text>("text", {.help = "What has been typed"}),
        field<&TextField::max_length>("max_length", {.help = "In characters; 0 is no limit", .min = 0}),
    };
    return fields;
}

Fields fields_of(const ScrollArea*) {
    static constexpr Field fields[] = {
        field<&ScrollArea::offset>("offset", {.help = "How far it is scrolled; it shows no more than there is"}),
        field<&ScrollArea::horizontal>("horizontal", {.help = "Whether it scrolls sideways"}),
        field<&ScrollArea::vertical>("vertical", {.help = "Whether it scrolls up and down"}),
    };
    return fields;
}

}  // namespace lambent
