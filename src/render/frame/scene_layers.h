// The scenes that are laid over another, such as a HUD. Each is drawn as a picture of its own.
#pragma once

#include "render/frame/scene_renderer.h"

namespace lambent {

class SceneLayers {
public:
    // The pictures of the visible ones, from the bottom up.
    std::vector<Image> draw(DeviceContext& context, Scene& scene, const RenderOptions& options);

private:
    std::vector<SceneRenderer> renderers_;
};

}  // namespace lambent
