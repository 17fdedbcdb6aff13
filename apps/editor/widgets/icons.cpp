#include "widgets/icons.h"

#include "core/math.h"
#include "lambent/gameplay.h"
#include "scene/2d/content.h"

namespace lambent::editor {
namespace {

template <class... Components>
bool has_any(const Scene& scene, Entity entity) {
    return (scene.get<Components>(entity) || ...);
}

// It draws from -1 to 1, with +Y down.
struct Pen {
    Vec2 middle;
    float radius;
    ImU32 color;
    float width = std::max(1.2f, 0.08f * radius);

    void line(std::initializer_list<Vec2> points, ImDrawFlags flags = 0) const {
        for (const Vec2& point : points) canvas().PathLineTo(middle + radius * point);
        canvas().PathStroke(color, width, flags);
    }
    void loop(std::initializer_list<Vec2> points) const { line(points, ImDrawFlags_Closed); }
    void box(const Vec2& low, const Vec2& high) const { loop({low, {high.x, low.y}, high, {low.x, high.y}}); }
    void arc(const Vec2& center, float size, float from = 0.0f, float to = 2.0f) const {
        canvas().PathArcTo(middle + radius * center, radius * size, from * pi, to * pi, 16);
        canvas().PathStroke(color, width);
    }
    void dot(const Vec2& center, float size) const {
        canvas().AddCircleFilled(middle + radius * center, radius * size, color);
    }
};

}  // namespace

Icon icon_of(const Scene& scene, Entity entity) {
    if (const Light* light = scene.get<Light>(entity)) return light->kind == LightKind::sun ? Icon::sun : Icon::lamp;
    if (has_any<Light2d>(scene, entity)) return Icon::lamp;
    if (has_any<Camera>(scene, entity)) return Icon::camera;
    if (has_any<ReflectionProbe>(scene, entity)) return Icon::probe;
    if (has_any<Cutter>(scene, entity)) return Icon::cutter;
    if (has_any<Emitter>(scene, entity)) return Icon::particles;
    if (has_any<Mesh, ModelInstance, Prefab>(scene, entity)) return Icon::mesh;
    if (canvas_of(scene, entity)) return Icon::widget;
    if (has_any<Sprite, Tilemap, Polygon, Lines, Points, Label, Occluder, SceneLayer>(scene, entity)) return Icon::flat;
    if (has_any<Sound, Listener>(scene, entity)) return Icon::sound;
    if (has_any<Material>(scene, entity)) return Icon::material;
    return has_any<Script>(scene, entity) ? Icon::page : Icon::empty;
}

void paint_icon(Icon icon, const Vec2& middle, float radius, ImU32 color) {
    const Pen pen{middle, radius, color};
    switch (icon) {
        case Icon::empty: pen.line({{-0.6, 0}, {0.6, 0}}); return pen.line({{0, -0.6}, {0, 0.6}});
        case Icon::mesh:
            pen.loop({{0, -1}, {0.87, -0.5}, {0.87, 0.5}, {0, 1}, {-0.87, 0.5}, {-0.87, -0.5}});
            pen.line({{-0.87, -0.5}, {0, 0}, {0.87, -0.5}});
            return pen.line({{0, 0}, {0, 1}});
        case Icon::material: return pen.dot({0, 0}, 0.8f);
        case Icon::sun:
            for (int ray = 0; ray < 8; ++ray) {
                const float angle = 0.25f * pi * static_cast<float>(ray);
                const Vec2 way(std::cos(angle), std::sin(angle));
                pen.line({0.68f * way, 1.05f * way});
            }
            return pen.dot({0, 0}, 0.45f);
        case Icon::lamp: pen.dot({0, -0.3}, 0.68f); return pen.box({-0.25, 0.4}, {0.25, 0.9});
        case Icon::camera: pen.box({-1, -0.55}, {0.35, 0.55}); return pen.loop({{0.35, 0}, {1, -0.5}, {1, 0.5}});
        case Icon::probe: pen.arc({0, 0}, 0.9f); return pen.arc({0, 0}, 0.52f, 1.0f, 1.55f);
        case Icon::sound:
            pen.loop({{-0.9, -0.3}, {-0.5, -0.3}, {0, -0.8}, {0, 0.8}, {-0.5, 0.3}, {-0.9, 0.3}});
            pen.arc({0, 0}, 0.5f, -0.25f, 0.25f);
            return pen.arc({0, 0}, 0.95f, -0.25f, 0.25f);
        case Icon::particles:
            for (const Vec2 place : {Vec2(0, 0.7), Vec2(-0.5, 0), Vec2(0.55, -0.1), Vec2(0, -0.7)})
                pen.dot(place, 0.27f);
            return;
        case Icon::cutter:
            pen.line({{0, -0.8}, {-0.8, -0.8}, {-0.8, 0.8}, {0.8, 0.8}, {0.8, 0}});
            return pen.arc({0.8, -0.8}, 0.8f, 0.5f, 1.0f);
        case Icon::flat:
            pen.box({-0.85, -0.85}, {0.85, 0.85});
            return pen.line({{-0.85, 0.5}, {-0.25, -0.2}, {0.6, 0.85}});
        case Icon::widget: pen.box({-0.95, -0.6}, {0.95, 0.6}); return pen.line({{-0.5, 0}, {0.5, 0}});
        case Icon::eye:
            pen.arc({0, 0.7}, 1.25f, 1.19f, 1.81f);
            pen.arc({0, -0.7}, 1.25f, 0.19f, 0.81f);
            return pen.dot({0, 0}, 0.3f);
        case Icon::folder:
            return pen.loop({{-1, -0.75}, {-0.3, -0.75}, {-0.1, -0.5}, {1, -0.5}, {1, 0.75}, {-1, 0.75}});
        case Icon::page:
            pen.loop({{-0.7, -0.95}, {0.25, -0.95}, {0.7, -0.5}, {0.7, 0.95}, {-0.7, 0.95}});
            pen.line({{-0.35, 0}, {0.35, 0}});
            return pen.line({{-0.35, 0.45}, {0.35, 0.45}});
    }
}

}  // namespace lambent::editor
