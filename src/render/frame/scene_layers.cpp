#include "render/frame/scene_layers.h"

#include "render/base/screen.h"
#include "scene/2d/layers.h"

namespace lambent {
namespace {

class Keeper final : public Display {
public:
    explicit Keeper(Kept<gpu::Image>& image) : image_(image) {}

    void add(FrameGraph& graph, ImageId picture) override { add_kept_copy(graph, picture, image_); }
    bool shows_samples() const override { return false; }
    bool interrupts() override { return false; }

private:
    Kept<gpu::Image>& image_;
};

}  // namespace

std::vector<LayerPicture*> SceneLayers::draw(DeviceContext& context, Scene& scene, const RenderOptions& options) {
    if (options.output == Output::none) return {};
    if (!scene.all<SceneLayer>().empty()) scene.update();
    const std::vector<Scene*> layers = layers_of(scene, LayerChoice::visible);
    while (layers_.size() > layers.size()) layers_.pop_back();
    while (layers_.size() < layers.size()) layers_.push_back({SceneRenderer(context)});

    const RenderOptions own{.size = options.size,
                            .in_motion = options.in_motion,
                            .cut = options.cut,
                            .live = options.live,
                            .stop = options.stop};
    const bool stays_on_device = fits_in_one_piece(options.size, context.device->capabilities());
    std::vector<LayerPicture*> pictures;
    for (const auto& [contents, layer] : std::views::zip(layers, layers_)) {
        check_request(*contents, own);
        if (!stays_on_device) layer.picture.image = {};
        Keeper keeper(layer.picture.image);
        layer.picture.pixels = layer.renderer.render(*contents, own, {stays_on_device ? &keeper : nullptr}, true).image;
        pictures.push_back(&layer.picture);
    }
    return pictures;
}

}  // namespace lambent
