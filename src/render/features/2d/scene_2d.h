// The 2D part of a scene, as a drawable. Keeping it up to date costs as much as has changed.
#pragma once

#include "render/features/2d/outlines.h"
#include "render/features/2d/pieces.h"
#include "render/raster/drawable.h"
#include "scene/changes.h"

namespace lambent {

struct PlacedLight2d {
    Light2d light;
    glm::dvec2 position;
};

class Scene2d final : public Drawable {
public:
    explicit Scene2d(MaterialTable& materials) : materials_(materials) {}

    void sync(const SceneUpdate& update) override;
    DrawableSummary summary(const Scene& world) const override;
    // They are taken to be in sight of every view.
    std::vector<Entity> cameras_seen_by(const Scene& world, const View& view) const override;
    void list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) override;

    const std::map<Entity, PlacedLight2d>& lights() const { return lights_; }
    const std::map<Entity, Outlines>& occluders() const { return occluders_; }

private:
    void sync_entity(const Scene& scene, Entity entity);
    template <class Component>
    void sync_piece(const Scene& scene, Entity entity, const Component* component);
    void refresh(const Scene& scene, Entity owner, Style2d& style);
    void tidy(Order2d order);

    MaterialTable& materials_;
    std::map<Entity, Style2d> styles_;  // by the owner of the material
    std::array<std::unordered_map<std::uint64_t, Piece2d>, std::variant_size_v<Piece2d::Shape>>
        pieces_;                         // by kind and entity
    std::vector<const Piece2d*> order_;  // of drawing, as it is from the front
    GlyphAtlas glyphs_;
    bool snaps_all_ = false;                               // to whole pixels
    std::vector<std::pair<std::size_t, Entity>> dropped_;  // pieces that are still in the order
    Order2d sorted_by_ = Order2d::depth;
    MaterialFeatures features_;
    std::set<Entity> cameras_;
    std::map<Entity, PlacedLight2d> lights_;
    std::map<Entity, Outlines> occluders_;
};

}  // namespace lambent
