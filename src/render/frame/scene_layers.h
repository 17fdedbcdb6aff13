// The scenes that are laid over another, such as a HUD. Each is drawn as a picture of its own.
#pragma once

#include "render/frame/scene_renderer.h"

namespace lambent {

class SceneLayers {
public:
    // The pictures of the visible ones, from the bottom up.
    std::vector<LayerPicture*> draw(DeviceContext& context, Scene& scene, const RenderOptions& options);

private:
    struct Layer {
        SceneRenderer renderer;
        LayerPicture picture;
    };

    std::vector<Layer> layers_;
};

}  // namespace lambent
