// Planar mirrors. Each is drawn as a view of its own, from behind it.
#pragma once

#include "render/shading/lighting.h"

namespace lambent {

struct MirrorView {
    std::uint32_t mirror = 0;
    View view;
};

class Mirrors {
public:
    // Before the meshes, whose instances carry the mirrors' numbers.
    void sync(const SceneUpdate& update);
    bool empty() const { return indices_.empty(); }
    // One more than its index, or 0 if it is no mirror.
    std::uint32_t number_of(Entity entity) const { return indices_.contains(entity) ? indices_.at(entity) + 1 : 0; }

    // For each mirror whose face is in the frustum, the view from behind it, cut down to the part of the screen that it
    // covers. A mirror's own view has none, nor has a probe's. All must fit in an image of that side.
    std::vector<MirrorView> views_in(const Scene& world, const Bounds& bounds, const View& view,
                                     std::uint32_t atlas_side) const;

private:
    std::map<Entity, std::uint32_t> indices_;
    RangeAllocator free_indices_;
};

// The pictures are those of the mirrors, in the same order.
MirrorAtlas add_mirror_atlas(FrameGraph& graph, const View& view, std::span<const MirrorView> mirrors,
                             std::span<const ImageId> pictures);

}  // namespace lambent
