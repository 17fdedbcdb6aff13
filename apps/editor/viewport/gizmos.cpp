#include "viewport/gizmos.h"

#include <ranges>
#include "core/math.h"
#include "document/operations.h"
#include "scene/2d/content.h"
#include "widgets/icons.h"

namespace lambent::editor {
namespace {

constexpr std::size_t most_gizmos = 500;  // of each kind; more would only hide the scene

// Draws in an entity's space.
struct Wire {
    const Sight& sight;
    DMat4 world;
    ImU32 color;

    void line(const Vec3& from, const Vec3& to) const {
        sight.line(world * DVec4(from, 1.0), world * DVec4(to, 1.0), color, 1.5f);
    }
    void arc(const Vec3& middle, const Vec3& across, const Vec3& up, int steps = 32) const {
        const auto at = [&](int step) {
            const float angle = pi * static_cast<float>(step) / 16.0f;
            return middle + std::cos(angle) * across + std::sin(angle) * up;
        };
        for (int step = 0; step < steps; ++step) line(at(step), at(step + 1));
    }
    void box(const Vec3& size, const Vec3& middle = Vec3(0.0f)) const {
        const Bounds bounds{middle - 0.5f * size, middle + 0.5f * size};
        for (int corner = 0; corner < 8; ++corner) {
            for (const int axis : {1, 2, 4}) {
                if (!(corner & axis)) line(bounds.corner(corner), bounds.corner(corner | axis));
            }
        }
    }
    // With no height and round ends, it is a ball.
    void tube(float radius, float height, bool has_round_ends, const Vec3& middle = Vec3(0.0f)) const {
        const Vec3 x(radius, 0, 0);
        const Vec3 z(0, 0, radius);
        const Vec3 half(0, 0.5f * height, 0);
        for (const Vec3& side : {x, -x, z, -z}) line(middle + side - half, middle + side + half);
        for (const float end : {-1.0f, 1.0f}) {
            arc(middle + end * half, x, z);
            for (const Vec3& side : {x, z})
                arc(middle + end * half, side, {0, end * radius, 0}, has_round_ends ? 16 : 0);
        }
    }
    void loop(std::span<const Vec2> points) const {
        for (std::size_t i = 0; i < points.size(); ++i) line({points[i], 0}, {points[(i + 1) % points.size()], 0});
    }
};

std::optional<Area> box_2d_of(const Scene& scene, Entity entity) {
    if (const Sprite* sprite = scene.get<Sprite>(entity)) {
        const Frames frames(scene, material_owner(scene, entity, sprite->material));
        return box_around(box_of(*sprite, frames[std::clamp(sprite->frame, 0, frames.count() - 1)]).corners());
    }
    if (const Tilemap* map = scene.get<Tilemap>(entity)) {
        const Vec2 step = step_of(*map, Frames(scene, material_owner(scene, entity, map->material)));
        return box_around(
            std::array{Vec2(0.0f), step * Vec2(map->columns, divide_up<std::size_t>(map->tiles.size(), map->columns))});
    }
    if (const auto* polygon = scene.get<Polygon>(entity)) return box_around(polygon->points);
    if (const auto* lines = scene.get<Lines>(entity)) return box_around(lines->points).inset(-lines->width);
    if (const auto* points = scene.get<Points>(entity)) return box_around(points->points).inset(-points->width);
    return std::nullopt;
}

void draw_collider(const Scene& scene, Entity entity, const Collider& collider, const Wire& wire) {
    const Shape* shape = collider.shape == ColliderShape::automatic ? scene.get<Shape>(entity) : nullptr;
    if (collider.shape == ColliderShape::box) return wire.box(collider.size, collider.offset);
    if (collider.shape == ColliderShape::sphere) return wire.tube(collider.radius, 0.0f, true, collider.offset);
    if (collider.shape == ColliderShape::capsule)
        return wire.tube(collider.radius, collider.height, true, collider.offset);
    if (shape && shape->kind == ShapeKind::box) return wire.box(shape->size, collider.offset);
    if (shape && shape->kind != ShapeKind::plane && shape->kind != ShapeKind::torus)
        return wire.tube(shape->radius, shape->kind == ShapeKind::sphere ? 0.0f : shape->height,
                         shape->kind != ShapeKind::cylinder, collider.offset);
    // It follows the meshes, which can be seen already.
    if (const Bounds box = bounds_of(scene, {entity}); !box.empty())
        Wire{wire.sight, translate(DMat4(1.0), box.center()), wire.color}.box(box.max - box.min);
}

void draw_cutter(const Cutter& cutter, const Wire& wire) {
    switch (cutter.shape) {
        case CutterShape::plane: wire.line({0, 0, 0}, {0, 0.5f, 0}); return wire.box({2, 0, 2});
        case CutterShape::box:
        case CutterShape::custom: return wire.box(cutter.size);
        case CutterShape::sphere: return wire.tube(cutter.radius, 0.0f, true);
        case CutterShape::capsule: return wire.tube(cutter.radius, cutter.height, true);
        case CutterShape::cylinder: return wire.tube(cutter.radius, cutter.height, false);
    }
}

// The limits are drawn around where it is now.
void draw_joint(const Scene& scene, Entity entity, const Joint& joint, const Sight& sight, ImU32 color) {
    const DMat4& world = scene.world_from_local(entity);
    const DVec3 anchor = world * DVec4(joint.anchor, 1.0);
    const DVec3 axis = normalize_or(DMat3(world) * DVec3(joint.axis), DVec3(0, 1, 0));
    const auto reach = static_cast<float>(std::abs(sight.unit_at(anchor)) * em(3));
    const Wire wire{sight, Transform{anchor, DQuat(DVec3(0, 1, 0), axis)}.matrix(), color};
    wire.tube(0.12f * reach, 0.0f, true);
    const DMat4 other = scene.contains(joint.other) ? scene.world_from_local(joint.other) : DMat4(1.0);
    if (joint.kind == JointKind::distance)
        return sight.line(anchor, other * DVec4(joint.other_anchor, 1.0), color, 1.5f);
    if (scene.contains(joint.other)) sight.line(anchor, other[3], colors::faded(color, 110), 1.5f);
    if (joint.kind == JointKind::fixed) return;

    const bool slides = joint.kind == JointKind::slider && joint.limited;
    wire.line({0, slides ? joint.min : -reach, 0}, {0, slides ? joint.max : reach, 0});
    if (joint.kind == JointKind::ball && joint.limited) {
        const Vec2 rim = reach * Vec2(std::sin(glm::radians(joint.max)), std::cos(glm::radians(joint.max)));
        wire.arc({0, rim.y, 0}, {rim.x, 0, 0}, {0, 0, rim.x});
    }
    if (joint.kind != JointKind::hinge) return;
    // A fan that starts from the side where the entity is.
    const Vec3 side = reach * normalize_or(Vec3(1, 0, 1) * Vec3(inverse(wire.world) * world[3]), Vec3(1, 0, 0));
    const Vec2 range = joint.limited ? clamp(Vec2(joint.min, joint.max), -180.0f, 180.0f) : Vec2(-180.0f, 180.0f);
    Vec3 last(0.0f);
    for (int step = 0; step <= 24; ++step) {
        const Vec3 next =
            angleAxis(glm::radians(glm::mix(range.x, range.y, static_cast<float>(step) / 24.0f)), Vec3(0, 1, 0)) * side;
        wire.line(std::exchange(last, next), next);
    }
    wire.line(last, Vec3(0.0f));
}

// For what has no size of its own, `reach` is one that suits the view.
void draw_light(const Light& light, const Wire& wire, float reach) {
    if (light.kind == LightKind::sun) {
        for (const Vec2 side : {Vec2(0, 0), Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)})
            wire.line({0.1f * reach * side, 0}, {0.1f * reach * side, -reach});
    } else if (light.kind == LightKind::point) {
        if (light.range > 0.0f)
            Wire{wire.sight, wire.world, colors::faded(wire.color, 70)}.tube(light.range, 0.0f, true);
    } else if (light.kind != LightKind::spot) {
        const Vec2 half = 0.5f * light.size;
        light.kind == LightKind::disc ? wire.arc({0, 0, 0}, {half.x, 0, 0}, {0, half.y, 0}) : wire.box({light.size, 0});
        wire.line({0, 0, 0}, {0, 0, -reach});
    } else {
        const float angle = glm::radians(light.outer_angle);
        const Vec2 rim = 1.5f * reach * Vec2(std::sin(angle), -std::cos(angle));
        wire.arc({0, 0, rim.y}, {rim.x, 0, 0}, {0, rim.x, 0});
        for (const Vec2 side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)})
            wire.line({0, 0, 0}, {rim.x * side, rim.y});
    }
}

void draw_camera(const Camera& camera, const Wire& wire, float reach) {
    if (camera.projection == Projection::pixels) return;
    if (camera.is_panoramic()) {
        wire.line({0, 0, 0}, {0, 0, -reach});
        return wire.tube(0.5f * reach, 0.0f, true);
    }
    const bool converges = camera.projection == Projection::perspective;
    const Vec2 half = Vec2(16.0f / 9.0f, 1.0f) *
                      (converges ? reach * std::tan(glm::radians(0.5f * camera.fov)) : 0.5f * camera.height);
    wire.box({2.0f * half, 0}, {0, 0, -reach});
    for (const Vec2& corner : Area{-half, 2.0f * half}.corners())
        wire.line({converges ? Vec2(0.0f) : corner, 0}, {corner, -reach});
}

void draw_wires(const Scene& scene, Entity entity, const Sight& sight, bool is_selected) {
    const DMat4& world = scene.world_from_local(entity);
    const auto wire = [&](ImU32 color) { return Wire{sight, world, is_selected ? color : colors::faded(color, 110)}; };
    constexpr ImU32 solid = IM_COL32(130, 235, 140, 255);
    if (const auto* collider = scene.get<Collider>(entity)) draw_collider(scene, entity, *collider, wire(solid));
    if (const auto* walker = scene.get<Character>(entity)) wire(solid).tube(walker->radius, walker->height, true);
    if (const auto* probe = scene.get<ReflectionProbe>(entity))
        wire(IM_COL32(110, 205, 240, 255)).box(probe->size, probe->offset);
    if (const auto* cutter = scene.get<Cutter>(entity)) draw_cutter(*cutter, wire(IM_COL32(240, 120, 200, 255)));
    if (const auto* joint = scene.get<Joint>(entity))
        draw_joint(scene, entity, *joint, sight, wire(colors::warning).color);
    if (const auto* decal = scene.get<Decal>(entity)) {
        wire(colors::accent).box(decal->size);
        wire(colors::accent).line({0, 0.5f * decal->size.y, 0}, {0, 0, 0});
    }
    if (!is_selected) return;

    if (const std::optional<Area> box = box_2d_of(scene, entity)) wire(colors::selected).loop(box->corners());
    if (const auto* occluder = scene.get<Occluder>(entity)) wire(solid).loop(occluder->points);
    Transform pose = Transform::from_matrix(world);
    const Wire unscaled{sight, Transform{pose.translation, pose.rotation}.matrix(), colors::warning};
    const auto reach = static_cast<float>(std::abs(sight.unit_at(world[3])) * em(7));
    if (const auto* light = scene.get<Light>(entity)) draw_light(*light, unscaled, reach);
    if (const auto* light = scene.get<Light2d>(entity))
        unscaled.arc({0, 0, 0}, {light->range, 0, 0}, {0, light->range, 0});
    if (const auto* camera = scene.get<Camera>(entity)) draw_camera(*camera, unscaled, reach);
}

template <class... Components>
std::set<Entity> visible_with(const Scene& scene) {
    std::set<Entity> entities;
    (entities.insert_range(scene.all<Components>() | std::views::take(most_gizmos)), ...);
    std::erase_if(entities, [&](Entity entity) { return !scene.is_visible(entity); });
    return entities;
}

}  // namespace

Entity draw_gizmos(const Scene& scene, const Selection& selection, const Sight& sight) {
    for (const Entity entity : visible_with<Collider, ReflectionProbe, Cutter, Joint>(scene)) {
        // A collider on a mesh would only outline that again.
        const Collider* collider = scene.get<Collider>(entity);
        const bool is_seen =
            collider && !collider->trigger && icon_of(scene, entity) == Icon::mesh && !scene.get<Joint>(entity);
        if (!is_seen && !selection.entities.contains(entity)) draw_wires(scene, entity, sight, false);
    }
    for (const Entity entity : selection.entities | std::views::take(most_gizmos))
        draw_wires(scene, entity, sight, true);

    Entity pointed;
    const float radius = em(0.75f);
    for (const Entity entity :
         visible_with<Light, Light2d, Camera, ReflectionProbe, Sound, Listener, Cutter, Emitter, Decal>(scene)) {
        const std::optional<Vec2> place = sight.place_of(scene.world_from_local(entity)[3]);
        const Icon icon = icon_of(scene, entity);
        if (!place || !sight.area.inset(-radius).contains(*place) || (icon == Icon::mesh && !scene.get<Sound>(entity)))
            continue;
        const bool is_pointed = distance(*place, pointer()) < radius;
        if (is_pointed) pointed = entity;
        canvas().AddCircleFilled(round(*place), radius, colors::faded(colors::gap, is_pointed ? 240 : 170));
        paint_icon(icon == Icon::mesh ? Icon::sound : icon, round(*place), 0.62f * radius,
                   selection.entities.contains(entity) ? colors::selected : colors::text);
    }
    return pointed;
}

Entity piece_2d_at(const Scene& scene, const Sight& sight, const Vec2& place) {
    const Sight::Ray ray = sight.ray_through(place);
    Entity found;
    float least = std::numeric_limits<float>::infinity();
    // Of boxes that overlap, the smallest is the likeliest to be meant.
    for (const Entity entity : entities_2d(scene)) {
        const std::optional<Area> box = box_2d_of(scene, entity);
        const DMat4& world = scene.world_from_local(entity);
        const std::optional<DVec3> point =
            ray.meets(world[3], normalize_or(cross(DVec3(world[0]), DVec3(world[1])), DVec3(0.0)));
        if (!box || !point || !scene.is_visible(entity) || !box->contains(inverse(world) * DVec4(*point, 1.0)))
            continue;
        if (box->size.x * box->size.y > least) continue;
        least = box->size.x * box->size.y;
        found = entity;
    }
    return found;
}

Bounds extent_of(const Scene& scene, const std::vector<Entity>& entities) {
    Bounds extent = bounds_of(scene, entities);
    for (const Entity entity : with_descendants(scene, entities)) {
        if (const std::optional<Area> box = box_2d_of(scene, entity))
            extent.add(Bounds{{box->corner, 0}, {box->end(), 0}}.transformed(scene.world_from_local(entity)));
    }
    if (!extent.empty()) return extent;
    for (const Entity entity : entities) extent.add(DVec3(scene.world_from_local(entity)[3]));
    return grown(extent, 1.0);
}

}  // namespace lambent::editor
