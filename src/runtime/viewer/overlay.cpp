#include "runtime/viewer/overlay.h"

#include "lambent/ui.h"

namespace lambent {
namespace {

constexpr std::pair<const char*, const char*> keys[] = {
    {"Drag", "Orbit"},
    {"Shift + drag, middle drag", "Pan"},
    {"Wheel", "Zoom"},
    {"Right drag", "Look around"},
    {"W A S D, Q E", "Fly; Shift is faster"},
    {"F", "Frame the model"},
    {"V, Shift + V", "Next or previous view mode"},
    {"1, 2, 3", "Fast, high or reference quality"},
    {"Space", "Play or pause"},
    {"N", "Next animation"},
    {"P", "Save a screenshot"},
    {"R", "Reload"},
    {"F11", "Full screen"},
    {"Drop a file", "Open a model, or light with a sky"},
    {"H", "Hide this"},
    {"Escape", "Quit"},
};

}  // namespace

void ViewerOverlay::build(Scene& scene) {
    const auto add = [&](Entity parent, const auto&... components) {
        const Entity entity = scene.add("", components...);
        scene.set_parent(entity, parent);
        return entity;
    };
    const Panel panel{.color = {18, 20, 26, 224}, .radius = 6.0f};
    canvas_ = scene.add("viewer overlay", UiCanvas());
    line_ = add(canvas_, Widget{.anchor = {0.0f, 1.0f}, .offset = {10.0f, -10.0f}, .padding = {10.0f, 4.0f}}, panel);
    help_ = add(canvas_, Widget{.offset = Vec2(10.0f), .padding = {14.0f, 10.0f}}, panel, Stack{.gap = 1.0f});
    for (const auto& [key, effect] : keys) {
        const Entity row = add(help_, Widget(), Stack{.direction = StackDirection::row});
        add(row, Widget{.size = {184.0f, 0.0f}}, Label{.text = key, .size = 14.0f, .color = {150, 196, 255, 255}});
        add(row, Widget(), Label{.text = effect, .size = 14.0f});
    }
}

void ViewerOverlay::apply(Scene& scene, Size window, float scale) {
    if (!canvas_) build(scene);
    // Its size is the window's, so that it stays as large when the picture is drawn smaller.
    const Vec2 size = Vec2(window.width, window.height) / scale;
    scene.set(canvas_, UiCanvas{.size = max(size, 1.0f), .scaling = CanvasScaling::stretch});
    scene.set(canvas_, Visibility{!is_hidden});
    scene.set(help_, Visibility{shows_help});
    scene.set(line_, Label{.text = message.empty() ? "H for help" : message,
                           .size = 14.0f,
                           .max_width = std::max(size.x - 40.0f, 1.0f)});
}

}  // namespace lambent
