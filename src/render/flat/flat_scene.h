// The 2D part of a scene, and what its UI needs on the device. Keeping it up to date costs as much as has changed.
#pragma once

#include "render/flat/outlines.h"
#include "render/flat/pieces.h"
#include "render/quads/glyph_atlas.h"
#include "render/ui/widget_assets.h"
#include "scene/changes.h"

namespace lambent {

struct PlacedLight2d {
    Light2d light;
    glm::dvec2 position;
};

class FlatScene {
public:
    explicit FlatScene(MaterialTable& materials) : widgets(materials), materials_(materials) {}

    // Takes in the changes, or with none the whole scene. Materials are stale if their shaders may have changed.
    void sync(const Scene& scene, std::optional<std::span<const Change>> changes, bool has_stale_materials);

    GlyphAtlas glyphs;
    WidgetAssets widgets;

    // In the order of drawing, as it is from the front.
    std::span<const Piece* const> pieces() const { return order_; }
    // Of the materials of them all.
    const MaterialFeatures& features() const { return features_; }
    const std::map<Entity, PlacedLight2d>& lights() const { return lights_; }
    const std::map<Entity, Outlines>& occluders() const { return occluders_; }
    // Those that pieces and widgets show.
    std::vector<Entity> cameras() const;

private:
    void sync_entity(const Scene& scene, Entity entity);
    template <class Component>
    void sync_piece(const Scene& scene, Entity entity, const Component* component);
    void refresh(const Scene& scene, Entity owner, FlatStyle& style);
    void tidy(Order2d order);

    MaterialTable& materials_;
    std::map<Entity, FlatStyle> styles_;  // by the owner of the material
    std::array<std::unordered_map<std::uint64_t, Piece>, std::variant_size_v<Piece::Shape>>
        pieces_;  // by kind and entity
    std::vector<const Piece*> order_;
    std::vector<std::pair<std::size_t, Entity>> dropped_;  // pieces that are still in the order
    Order2d sorted_by_ = Order2d::depth;
    MaterialFeatures features_;
    std::set<Entity> cameras_;
    std::map<Entity, PlacedLight2d> lights_;
    std::map<Entity, Outlines> occluders_;
};

}  // namespace lambent
