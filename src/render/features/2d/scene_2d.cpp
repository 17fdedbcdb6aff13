#include "render/features/2d/scene_2d.h"

#include "assets/polygon.h"
#include "core/math.h"

namespace lambent {
namespace {

template <class Component>
const Component* shown(const Scene& scene, Entity entity) {
    const Component* component = scene.contains(entity) ? scene.get<Component>(entity) : nullptr;
    return component && scene.is_visible(entity) ? component : nullptr;
}

// These fill in the part of a piece that differs by kind.

Sprite describe(const Sprite& sprite, Piece2d& /*piece*/) {
    return sprite;
}

Piece2d::Tiles describe(const Tilemap& /*map*/, Piece2d& /*piece*/) {
    return {};
}

Piece2d::Triangles describe(const Polygon& polygon, Piece2d& piece) {
    auto* before = std::get_if<Piece2d::Triangles>(&piece.shape);
    if (before && before->points == polygon.points) return std::move(*before);
    piece.box = box_around(polygon.points);
    return {polygon.points, triangulate(polygon.points)};
}

Piece2d::Strokes describe(const Lines& lines, Piece2d& piece) {
    piece.box = box_around(lines.points).inset(-lines.width);
    return {};
}

Piece2d::Dots describe(const Points& points, Piece2d& piece) {
    piece.box = box_around(points.points).inset(-points.width);
    return {};
}

Piece2d::Text describe(const Label& label, Piece2d& piece) {
    LineRules rules{.align = share_of(label.align).value_or(0.5f), .spacing = label.line_spacing};
    if (label.max_width > 0.0f) rules.wrap_width = label.max_width / label.size;
    TextBlock block = break_lines(shape_text(label.text, label.fonts), rules);
    const float rise = share_of(label.vertical_align).value_or(0.5f) * block.size.y;
    for (PlacedGlyph& glyph : block.glyphs) glyph.pen.y -= rise;
    piece.box = Area{-label.size * block.size, 2.0f * label.size * block.size}.inset(-label.size);
    return {std::move(block), label.size};
}

}  // namespace

void Scene2d::refresh(const Scene& scene, Entity owner, Style2d& style) {
    MaterialTable::Entry* before =
        std::exchange(style.material, &materials_.acquire(scene, owner, MaterialUse::sprite));
    if (before) materials_.release(*before);
    style.frames = Frames(scene, owner);
    const Material* material = scene.contains(owner) ? scene.get<Material>(owner) : nullptr;
    const Texture texture = material ? material->base_color_texture : Texture();
    style.is_pixel_art = texture.magnify == Filter::nearest;
    style.repeats = !texture || texture.scale != Vec2(1.0f) || texture.offset != Vec2(0.0f) || texture.rotation != 0.0f;
    style.repeats &= style.frames.count() == 1;
}

template <class Component>
void Scene2d::sync_piece(const Scene& scene, Entity entity, const Component* component) {
    using Kind = decltype(describe(*component, std::declval<Piece2d&>()));
    static const std::size_t kind = Piece2d::Shape(Kind{}).index();
    auto& pieces = pieces_[kind];
    if (!component) {
        if (const auto found = pieces.find(entity.id); found != pieces.end()) {
            --std::exchange(found->second.style, nullptr)->users;
            dropped_.emplace_back(kind, entity);
        }
        return;
    }

    const auto [found, is_new] = pieces.try_emplace(entity.id, entity);
    Piece2d& piece = found->second;
    if (is_new) order_.push_back(&piece);
    const DMat4& world = scene.world_from_local(entity);
    piece.birth = birth_of(scene, entity);
    piece.layer = component->layer;
    piece.origin = world[3];
    piece.axes = {Vec3(world[0]), Vec3(world[1])};
    piece.shape = describe(*component, piece);

    Entity owner;
    if constexpr (std::is_same_v<Component, Label>) {
        piece.color = pack_color(linear_from_encoded(component->color, Encoding::srgb));
    } else {
        piece.color = pack_color(component->color);
        owner = material_owner(scene, entity, component->material);
    }
    Style2d& style = styles_[owner];
    if (!style.material) refresh(scene, owner, style);
    ++style.users;
    if (piece.style) --piece.style->users;
    piece.style = &style;
}

void Scene2d::sync_entity(const Scene& scene, Entity entity) {
    const Label* label = shown<Label>(scene, entity);
    sync_piece(scene, entity, shown<Sprite>(scene, entity));
    sync_piece(scene, entity, shown<Tilemap>(scene, entity));
    sync_piece(scene, entity, shown<Polygon>(scene, entity));
    sync_piece(scene, entity, shown<Lines>(scene, entity));
    sync_piece(scene, entity, shown<Points>(scene, entity));
    sync_piece(scene, entity, label && !canvas_of(scene, entity) ? label : nullptr);

    lights_.erase(entity);
    occluders_.erase(entity);
    if (const Light2d* light = shown<Light2d>(scene, entity))
        lights_[entity] = {*light, scene.world_from_local(entity)[3]};
    if (shown<Occluder>(scene, entity)) occluders_[entity] = outlines_of(scene, entity);
}

void Scene2d::tidy(Order2d order) {
    if (!dropped_.empty()) std::erase_if(order_, [](const Piece2d* piece) { return !piece->style; });
    for (const auto& [kind, entity] : std::exchange(dropped_, {})) pieces_[kind].erase(entity.id);
    const auto rank = [by_height = order == Order2d::height](const Piece2d* piece) {
        return std::tuple(piece->layer, piece->origin.z, by_height ? -piece->origin.y : 0.0, piece->birth,
                          piece->shape.index());
    };
    if (!std::ranges::is_sorted(order_, {}, rank)) std::ranges::sort(order_, {}, rank);
    sorted_by_ = order;

    features_ = {};
    cameras_.clear();
    std::erase_if(styles_, [&](const auto& entry) {
        if (entry.second.users == 0) materials_.release(*entry.second.material);
        return entry.second.users == 0;
    });
    for (const Style2d& style : std::views::values(styles_)) {
        const shader::Material& record = materials_.record(style.material->index);
        features_ = {features_.maps | record.map_bits, features_.layers | record.layers};
        cameras_.insert_range(style.material->cameras);
    }
}

void Scene2d::sync(const SceneUpdate& update) {
    const auto& [scene, settings, changes, stale] = update;
    const bool has_stale_materials = stale != Stale::none;
    glyphs_.begin_frame();
    snaps_all_ = settings.fixed_resolution.enabled;
    const bool is_empty = order_.empty() && lights_.empty() && occluders_.empty();
    std::vector<Entity> entities = changes ? std::vector<Entity>() : entities_2d(scene);
    for (const Change& change : changes.value_or(std::span<const Change>())) {
        if (change.touches<LAMBENT_2D_WORLD_TYPES>() || (change.edits<Material>() && !is_empty))
            entities.push_back(change.entity);
    }
    if (entities.empty() && !has_stale_materials && sorted_by_ == settings.scene_2d.order) return;

    std::ranges::sort(entities);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
    for (auto& [owner, style] : styles_) {
        if (has_stale_materials || std::ranges::binary_search(entities, owner)) refresh(scene, owner, style);
    }
    for (const Entity entity : entities) sync_entity(scene, entity);
    tidy(settings.scene_2d.order);
}

DrawableSummary Scene2d::summary(const Scene& /*world*/) const {
    return {.shows_cameras = !cameras_.empty(), .untraced = order_.empty() ? "" : "what is 2D"};
}

std::vector<Entity> Scene2d::cameras_seen_by(const Scene& /*world*/, const View& /*view*/) const {
    return {std::from_range, cameras_};
}

}  // namespace lambent
