// Draws one scene, and keeps what it needs of it for the next time.
#pragma once

#include "render/frame/picture.h"

namespace lambent {

class SceneRenderer {
public:
    explicit SceneRenderer(DeviceContext& context) : context_(&context) {}

    // The picture and the data channels.
    Frame render(Scene& scene, const RenderOptions& options, const PictureTarget& target, bool is_scene_layer = false);
    // Does other work with the scene, as the options would have it seen.
    Frame run(Scene& scene, const RenderOptions& options, const PictureRequest& request,
              const std::function<void(Job&)>& work);

private:
    DeviceContext* context_;
    std::unique_ptr<SceneMemory> memory_ = std::make_unique<SceneMemory>();
};

// Throws if the options, or the settings that they would draw the scene with, are out of range.
void check_request(const Scene& scene, const RenderOptions& options);

}  // namespace lambent
