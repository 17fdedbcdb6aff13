// Gaussian splats, as a drawable. Point clouds are splats of another shape: discs.
#pragma once

#include "render/features/splats/blending.h"
#include "render/raster/drawable.h"

namespace lambent {

class SplatClouds final : public Drawable {
public:
    void sync(const SceneUpdate& update) override;
    DrawableSummary summary(const Scene& world) const override;
    void list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) override;
    std::optional<Sighting> add_sighting(FrameGraph& graph, const Scene& world, const View& view) override;

private:
    struct Cloud {
        std::shared_ptr<const Geometry> geometry;
        float reach = 0.0f;  // of a splat, from its position
        std::vector<Kept<gpu::Buffer>> pieces;
    };
    struct Placed {
        Entity entity;
        std::size_t slot = 0;
        Cloud* cloud = nullptr;
        bool is_drawn = false;  // else the rasteriser draws it, and it is here for the data channels
        Bounds bounds;
    };
    using Imports = std::map<const Cloud*, std::vector<BufferId>>;

    const std::vector<BufferId>& import(FrameGraph& graph, Cloud& cloud);
    // With no list of owners, only those that are drawn here.
    std::vector<SplatPiece> pieces_in(FrameGraph& graph, const Scene& world, const View& view,
                                      std::vector<SlotOwner>* owners);

    std::map<const Geometry*, Cloud> clouds_;
    std::vector<Placed> placed_;
    // A graph imports each buffer once, however many views it has.
    Imports imports_;
    std::weak_ptr<const void> importer_;
};

}  // namespace lambent
