#include "render/frame/scene_layers.h"

#include "scene/2d/layers.h"

namespace lambent {

std::vector<Image> SceneLayers::draw(DeviceContext& context, Scene& scene, const RenderOptions& options) {
    if (options.output == Output::none) return {};
    if (!scene.all<SceneLayer>().empty()) scene.update();
    const std::vector<Scene*> layers = layers_of(scene, LayerChoice::visible);
    while (renderers_.size() > layers.size()) renderers_.pop_back();
    while (renderers_.size() < layers.size()) renderers_.emplace_back(context);

    const RenderOptions own{.size = options.size,
                            .in_motion = options.in_motion,
                            .cut = options.cut,
                            .live = options.live,
                            .stop = options.stop};
    std::vector<Image> pictures;
    for (const auto& [layer, renderer] : std::views::zip(layers, renderers_)) {
        check_request(*layer, own);
        pictures.push_back(renderer.render(*layer, own, {}, true).image);
    }
    return pictures;
}

}  // namespace lambent
