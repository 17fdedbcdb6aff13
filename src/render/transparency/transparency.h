// All that can be seen through: glass, which is any transmissive mesh; blended meshes; and particles.
#pragma once

#include "render/indirect/indirect.h"
#include "render/transparency/avboit.h"
#include "render/view/rectangle.h"

namespace lambent {

class Transparency {
public:
    // Adds what must come before the sky: the solid parts of blended meshes, and all that glass looks into.
    Transparency(const FrameContext& frame, const CullRequest& camera, const Lights& lights, const Canvas& canvas,
                 Indirect& indirect);
    // Adds the rest.
    void finish() const;

    std::array<DrawList, 2> meshes() const { return {glass_, blended_}; }

private:
    void gather(const CullRequest& camera);
    LayerSums add_layers(std::uint32_t variant) const;
    bool has_blended() const { return !blended_.runs.empty() || !clouds_.empty(); }
    void finish_in_order() const;

    const FrameContext& frame_;
    const View& view_;
    const Lights& lights_;
    const Canvas& canvas_;

    bool sorts_ = false;
    bool traces_glass_ = false;
    DrawList glass_;
    DrawList blended_;
    DrawList solid_;  // those of the blended that may have an alpha of 1
    std::vector<Cloud> clouds_;
    Vec2 depths_{std::numeric_limits<float>::max(), 0.0f};
    Rectangle covered_;

    std::optional<ImageId> glass_depth_;
    std::optional<LayerSums> behind_;  // the glass, or beside it
    Lights glass_lights_;
};

}  // namespace lambent
