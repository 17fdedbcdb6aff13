#include "viewport/handles.h"

#include "core/math.h"
#include "core/text.h"
#include "document/operations.h"
#include "scene/2d/content.h"

namespace lambent::editor {
namespace {

// One handle as it lies in the window.
struct Figure {
    int grip = 0;
    std::vector<Vec2> points;
    bool is_filled = false;

    float distance_to(const Vec2& place) const {
        float least = std::numeric_limits<float>::infinity();
        std::size_t on_left = 0;
        for (std::size_t i = 0; i + (is_filled ? 0 : 1) < points.size(); ++i) {
            const Vec2 edge = points[(i + 1) % points.size()] - points[i];
            const Vec2 offset = place - points[i];
            least = std::min(
                least,
                length(offset - edge * std::clamp(dot(offset, edge) / std::max(dot(edge, edge), 1e-6f), 0.0f, 1.0f)));
            on_left += edge.x * offset.y > edge.y * offset.x;
        }
        return is_filled && on_left % points.size() == 0 ? 0.0f : least;
    }
};

std::vector<Figure> lay_out(Handles::Tool tool, const DVec3& origin, const DMat3& axes, const Sight& sight) {
    const double reach = sight.unit_at(origin) * em(5.2f);
    const DVec3 to_eye = sight.towards_eye(origin);
    const auto at = [&](const DVec3& offset) { return sight.place_of(origin + reach * offset).value_or(Vec2(-1e6f)); };
    std::vector<Figure> figures;
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 u = axes[(axis + 1) % 3];
        const DVec3 v = axes[(axis + 2) % 3];
        const double facing = std::abs(dot(axes[axis], to_eye));
        if (tool == Handles::Tool::rotate) {
            // The half that faces the eye, unless all of it does.
            const double nearest = std::atan2(dot(v, to_eye), dot(u, to_eye));
            const int steps = facing > 0.95 ? 32 : 17;
            if (sight.is_2d() && facing < 0.95) continue;
            figures.push_back({axis});
            for (int step = -steps; step <= steps; ++step)
                figures.back().points.push_back(
                    at(std::cos(nearest + pi * step / 32.0) * u + std::sin(nearest + pi * step / 32.0) * v));
            continue;
        }
        if (facing < 0.98) figures.push_back({axis, {at(0.17 * axes[axis]), at(axes[axis])}});
        if (facing > 0.25 && tool == Handles::Tool::move)
            figures.push_back(
                {3 + axis,
                 {at(0.25 * (u + v)), at(0.45 * u + 0.25 * v), at(0.45 * (u + v)), at(0.25 * u + 0.45 * v)},
                 true});
    }
    if (tool == Handles::Tool::rotate) return figures;
    const auto [a, b, d, c] = Area{at(DVec3(0.0)) - em(0.25f), Vec2(2.0f * em(0.25f))}.corners();
    figures.push_back({6, {a, b, d, c}, true});
    return figures;
}

void paint(const Figure& figure, Handles::Tool tool, ImU32 color) {
    ImDrawList& list = canvas();
    for (const Vec2& point : figure.points) list.PathLineTo(point);
    if (figure.is_filled) return list.PathFillConvex(colors::faded(color, 170));
    list.PathStroke(color, em(0.16f));
    const Vec2 tip = figure.points.back();
    const Vec2 way = em(0.3f) * normalize_or(tip - figure.points.front(), Vec2(1, 0));
    if (tool == Handles::Tool::move)
        list.AddTriangleFilled(tip + 2.6f * way, tip + Vec2(-way.y, way.x), tip + Vec2(way.y, -way.x), color);
    if (tool == Handles::Tool::scale) list.AddRectFilled(tip - em(0.3f), tip + em(0.3f), color);
}

// So that a file says 0.3, and not 0.30000000000000004.
DVec3 tidy(const DVec3& value) {
    return round(value * 1e9) / 1e9 + 0.0;
}

}  // namespace

bool Handles::draw(Editor& editor, const Sight& sight) {
    const Scene& scene = editor.scene();
    const Entity active = editor.selection().active;
    pointed_.reset();
    if (!active || canvas_of(scene, active) || !sight.place_of(scene.world_from_local(active)[3])) return false;
    const Transform pose = Transform::from_matrix(scene.world_from_local(active));
    origin_ = pose.translation;
    axes_ = held_ ? held_->axes : is_local || tool == Tool::scale ? mat3_cast(pose.rotation) : DMat3(1.0);

    const std::vector<Figure> figures = lay_out(tool, origin_, axes_, sight);
    float nearest = em(0.5f);
    for (const Figure& figure : figures) {
        const float gap = figure.distance_to(pointer());
        if (gap > nearest) continue;
        nearest = gap;
        pointed_ = figure.grip;
    }
    for (const Figure& figure : figures) {
        const bool is_lit = figure.grip == (held_ ? held_->grip : pointed_);
        paint(figure, tool,
              is_lit                  ? IM_COL32(255, 230, 90, 255)
              : figure.grip == middle ? colors::text
                                      : colors::axes[figure.grip % 3]);
    }
    if (held_ && !held_->amount.empty()) ImGui::SetTooltip("%s", held_->amount.c_str());
    return pointed_.has_value();
}

void Handles::take_hold(Editor& editor) {
    if (!pointed_) return;
    const Scene& scene = editor.scene();
    Hold& hold = held_.emplace(Hold{*pointed_, origin_, axes_, pointer()});
    hold.last = pointer();
    for (const Entity entity : tops_of(scene, editor.selection().entities)) {
        const Entity parent = scene.parent(entity);
        hold.starts.push_back(
            {entity, *scene.get<Transform>(entity), parent ? scene.world_from_local(parent) : DMat4(1.0)});
    }
}

// An axis is dragged in the plane through it that faces the eye best.
std::optional<DVec3> Handles::point_on(const Hold& hold, const Sight& sight, const Vec2& place) const {
    const DVec3 to_eye = sight.towards_eye(hold.origin);
    const DVec3 axis = hold.axes[hold.grip % 3];
    const DVec3 normal = hold.grip == middle ? to_eye
                         : hold.grip >= 3    ? axis
                                             : normalize(to_eye - axis * dot(axis, to_eye));
    return sight.ray_through(place).meets(hold.origin, normal);
}

double Handles::snapped(double value, double finest) const {
    const double step = snaps != ImGui::GetIO().KeyCtrl ? steps[std::to_underlying(tool)] : finest;
    return std::round(value / step) * step;
}

std::function<void(const Handles::Start&, Transform&)> Handles::motion_for(Hold& hold, const Sight& sight) const {
    const DVec3 axis = hold.axes[hold.grip % 3];
    if (tool == Tool::rotate) {
        const Vec2 pivot = sight.place_of(hold.origin).value_or(Vec2(0.0f));
        const Vec2 from = hold.last - pivot;
        const Vec2 to = pointer() - pivot;
        hold.turned += std::atan2(from.y * to.x - from.x * to.y, dot(from, to));
        const double angle =
            snapped(glm::degrees(std::copysign(1.0, dot(axis, sight.towards_eye(hold.origin))) * hold.turned), 0.1);
        hold.amount = text("{:.1f}°", angle);
        return [=, origin = hold.origin](const Start& start, Transform& transform) {
            const DMat4 parent_from_world = inverse(start.world_from_parent);
            const DVec3 arm = DVec3(start.world_from_parent * DVec4(transform.translation, 1.0)) - origin;
            const DVec3 own_axis =
                std::copysign(1.0, determinant(parent_from_world)) * normalize(DMat3(parent_from_world) * axis);
            transform.translation =
                tidy(parent_from_world * DVec4(origin + angleAxis(glm::radians(angle), axis) * arm, 1.0));
            transform.rotation = normalize(angleAxis(glm::radians(angle), own_axis) * transform.rotation);
        };
    }

    const std::optional<DVec3> from = point_on(hold, sight, hold.pressed);
    const std::optional<DVec3> to = point_on(hold, sight, pointer());
    if (!from || !to) return {};
    if (tool == Tool::scale) {
        const Vec2 moved = pointer() - hold.pressed;
        const double ratio = hold.grip == middle ? std::exp2((moved.x - moved.y) / em(6))
                                                 : dot(*to - hold.origin, axis) / dot(*from - hold.origin, axis);
        const double factor = std::max(1.0 + snapped(ratio - 1.0, 0.01), 0.01);
        hold.amount = text("× {:.2f}", factor);
        DVec3 factors(hold.grip == middle ? factor : 1.0);
        factors[hold.grip % 3] = factor;
        return [=](const Start&, Transform& transform) { transform.scale = tidy(transform.scale * factors); };
    }

    // Along the world's axes it snaps to the grid, and along its own by whole steps.
    const double finest =
        std::pow(10.0, sight.is_2d() ? std::min(std::ceil(std::log10(sight.unit_at(hold.origin))), 0.0)
                                     : std::floor(std::log10(sight.unit_at(hold.origin))));
    DVec3 shift = (*to - *from) * hold.axes;
    for (int own = 0; own < 3; ++own) {
        const bool moves =
            hold.grip == middle ? std::abs(shift[own]) > 1e-9 : (own == hold.grip % 3) == (hold.grip < 3);
        const double base = is_local ? 0.0 : hold.origin[own];
        shift[own] = moves ? snapped(base + shift[own], finest) - base : 0.0;
    }
    hold.amount = text("{:.4g}", length(shift));
    return [shift = hold.axes * shift](const Start& start, Transform& transform) {
        transform.translation = tidy(transform.translation + inverse(DMat3(start.world_from_parent)) * shift);
    };
}

void Handles::drag(Editor& editor, const Sight& sight) {
    if (!held_ || pointer() == held_->last) return;
    const auto move = motion_for(*held_, sight);
    held_->last = pointer();
    if (!move) return;
    editor.edit(std::array{"Move", "Rotate", "Scale"}[std::to_underlying(tool)],
                [move, starts = held_->starts](Scene& scene) {
                    for (const Start& start : starts) {
                        if (scene.contains(start.entity))
                            move(start, scene.edit<Transform>(start.entity) = start.transform);
                    }
                });
}

}  // namespace lambent::editor
