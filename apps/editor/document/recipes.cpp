// The create menu.
#include "document/operations.h"
#include "document/placing.h"

namespace lambent::editor {

std::span<const Recipe> recipes() {
    static constexpr Recipe all[] = {
        {"", "Empty", ""},
        {"", "Camera", R"("camera": {}, "transform": {"translation": [0, 1.5, 5], "rotation": [-12, 0, 0]})"},
        {"", "Material", R"("material": {})"},

        {"Shape", "Box", R"("shape": {}, "transform": {"translation": [0, 0.5, 0]})"},
        {"Shape", "Sphere", R"("shape": {"kind": "sphere"}, "transform": {"translation": [0, 0.5, 0]})"},
        {"Shape", "Plane", R"("shape": {"kind": "plane", "size": [10, 1, 10]}, "material": {"base_color": 0.5})"},
        {"Shape", "Cylinder", R"("shape": {"kind": "cylinder"}, "transform": {"translation": [0, 0.5, 0]})"},
        {"Shape", "Capsule", R"("shape": {"kind": "capsule"}, "transform": {"translation": [0, 1, 0]})"},
        {"Shape", "Torus", R"("shape": {"kind": "torus"}, "transform": {"translation": [0, 0.2, 0]})"},
        {"Shape", "Instances", R"("shape": {"size": 0.5}, "transform": {"translation": [0, 0.25, 0]},
            "instances": {"items": [{"translation": [-1, 0, 0]}, {}, {"translation": [1, 0, 0]}]})"},

        {"Light", "Sun",
         R"("light": {"intensity": 3}, "transform": {"translation": [0, 2, 0], "rotation": [-50, 70, 0]})"},
        {"Light", "Point light",
         R"("light": {"kind": "point", "intensity": 8, "range": 12}, "transform": {"translation": [0, 2, 0]})"},
        {"Light", "Rectangle light", R"("light": {"kind": "rectangle", "size": [1, 1], "intensity": 20},
                                        "transform": {"translation": [0, 2.5, 0], "rotation": [-90, 0, 0]})"},
        {"Light", "Disc light", R"("light": {"kind": "disc", "size": [1, 1], "intensity": 20},
                                   "transform": {"translation": [0, 2.5, 0], "rotation": [-90, 0, 0]})"},
        {"Light", "Spot light", R"("light": {"kind": "spot", "intensity": 25, "range": 12, "inner_angle": 20,
            "outer_angle": 30}, "transform": {"translation": [0, 2.5, 0], "rotation": [-90, 0, 0]})"},

        {"Effect", "Mirror", R"("shape": {"kind": "plane", "size": 2}, "mirror": {},
            "material": {"base_color": 0.92, "metallic": 1, "roughness": 0},
            "transform": {"translation": [0, 1, 0], "rotation": [90, 0, 0]})"},
        {"Effect", "Reflection probe",
         R"("probe": {"size": [6, 3, 6], "update": "on_move"}, "transform": {"translation": [0, 1.5, 0]})"},
        {"Effect", "Particles", R"("emitter": {})"},
        {"Effect", "Decal", R"("decal": {}, "material": {"base_color": [0.8, 0.1, 0.05]})"},
        {"Effect", "Cutter", R"("cutter": {"shape": "sphere"}, "transform": {"translation": [0.5, 1, 0.5]})"},
        {"Effect", "Box to cut", R"("shape": {}, "receiver": {}, "transform": {"translation": [0, 0.5, 0]})"},

        {"Game", "Falling box", R"("shape": {}, "body": {}, "collider": {}, "transform": {"translation": [0, 2, 0]})"},
        {"Game", "Solid floor", R"("shape": {"size": [10, 0.2, 10]}, "collider": {}, "material": {"base_color": 0.5},
            "transform": {"translation": [0, -0.1, 0]})"},
        {"Game", "Trigger",
         R"("collider": {"shape": "box", "trigger": true}, "transform": {"translation": [0, 0.5, 0]})"},
        {"Game", "Character", R"("shape": {"kind": "capsule", "radius": 0.3, "height": 1.2}, "character": {},
            "transform": {"translation": [0, 0.9, 0]})"},
        {"Game", "Hinged door", R"("shape": {"size": [1.2, 2, 0.08]}, "body": {"mass": 15, "angular_damping": 1},
            "collider": {}, "joint": {"anchor": [-0.6, 0, 0], "limited": true}, "transform": {"translation": [0, 1.02, 0]})"},
        {"Game", "Sound", R"("sound": {})"},
        {"Game", "Listener", R"("listener": {})"},
        {"Game", "Script", R"("script": {})"},

        {"2D", "Camera in pixels", R"("camera": {"projection": "pixels"})"},
        {"2D", "Sprite", R"("sprite": {"size": 64}, "material": {})"},
        {"2D", "Tile map", R"("tilemap": {"tile_size": 32, "columns": 3, "tiles": [0, -1, 0, 0, 0, 0]}, "material": {},
            "atlas": {})"},
        {"2D", "Polygon", R"("polygon": {"points": [[-40, -30], [40, -30], [0, 40]]})"},
        {"2D", "Lines", R"("lines": {"points": [[-40, -20], [0, 20], [40, -20]], "width": 4})"},
        {"2D", "Points", R"("points": {"points": [[-40, 0], [0, 0], [40, 0]], "width": 8})"},
        {"2D", "Text", R"("label": {"text": "Text"})"},
        {"2D", "2D light", R"("light_2d": {})"},
        {"2D", "Occluder", R"("occluder": {"points": [[-20, -20], [20, -20], [20, 20], [-20, 20]]})"},
        {"2D", "Scene layer", R"("layer": {})"},

        {widget_group, "Canvas", R"("canvas": {})"},
        {widget_group, "Panel", R"("widget": {"anchor": 0.5, "size": [320, 200]}, "panel": {"radius": 8})"},
        {widget_group, "Stack", R"("widget": {"anchor": 0.5, "size": [240, 200]}, "stack": {})"},
        {widget_group, "Label", R"("widget": {"anchor": 0.5}, "label": {"text": "Label"})"},
        {widget_group, "Image", R"("widget": {"anchor": 0.5, "size": 96}, "image": {})"},
        {widget_group, "Button", R"("widget": {"anchor": 0.5}, "button": {}, "label": {"text": "Button"})"},
        {widget_group, "Checkbox", R"("widget": {"anchor": 0.5}, "checkbox": {}, "label": {"text": "Checkbox"})"},
        {widget_group, "Slider", R"("widget": {"anchor": 0.5}, "slider": {"value": 0.5})"},
        {widget_group, "Progress bar", R"("widget": {"anchor": 0.5}, "progress_bar": {"value": 0.5})"},
        {widget_group, "Text field", R"("widget": {"anchor": 0.5}, "text_field": {})"},
        {widget_group, "Scroll area",
         R"("widget": {"anchor": 0.5, "size": [240, 200]}, "scroll_area": {}, "panel": {})"},
    };
    return all;
}

}  // namespace lambent::editor
