// Cameras whose pictures are textures.
#pragma once

#include <functional>

#include "render/base/view/view.h"
#include "render/scene/gpu_scene.h"

namespace lambent {

struct TextureView {
    Entity camera;
    View view;
};

// What a view sees.
struct Sights {
    std::vector<View> mirrors;
    std::vector<Entity> cameras;  // in textures
};

// The cameras whose textures these views may see, directly, in a mirror or through another camera. Each comes after
// those that it sees; in a cycle one of them reads the last frame's image.
std::vector<TextureView> texture_views(const FrameGraph& graph, const Scene& world, const SceneResources& scene,
                                       std::span<const View> views,
                                       const std::function<Sights(const View&)>& sights_of);

}  // namespace lambent
