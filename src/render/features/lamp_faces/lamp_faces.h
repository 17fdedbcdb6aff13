// The area lights that the camera is to see, as a drawable. They cast no shadows, and give no light of their own.
#pragma once

#include "render/raster/drawable.h"

namespace lambent {

class LampFaces final : public Drawable {
public:
    explicit LampFaces(const GpuScene& gpu) : gpu_(gpu) {}

    void sync(const SceneUpdate& update) override;
    DrawableSummary summary(const Scene& world) const override;
    void list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) override;

private:
    const GpuScene& gpu_;
    std::vector<PlacedLight> visible_;
};

}  // namespace lambent
