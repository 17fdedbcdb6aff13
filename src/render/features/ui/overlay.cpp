#include "render/features/ui/overlay.h"

#include "render/base/screen.h"
#include "render/base/view/view.h"
#include "render/features/ui/widgets.h"

namespace lambent {
namespace {

// In which a point's x and y are pixels of the whole picture.
View view_of(const Area& part) {
    return {.axes = {1, 0, 0, 0, -1, 0, 0, 0, -1},
            .perspective = false,
            .half_size = part.size / 2.0f,
            .center = Vec2(1, -1) * (part.corner + part.size / 2.0f),
            .near = -1.0f,
            .far = 1.0f,
            .size = Size(part.size.x, part.size.y)};
}

QuadList list_widgets(gpu::Device& device, const WidgetAssets& assets, GlyphAtlas& glyphs,
                      const OverlayRequest& request, const Area& part) {
    QuadList quads(device);
    Painter painter(quads, glyphs, part, request.encoding);
    for (const PlacedWidget& placed : lay_out(request.world, request.picture)) {
        const MaterialTable::Entry* fork = assets.shader_of(placed.entity);
        if (painter.begin(placed, fork ? Brush{fork->build.get(), fork->index} : Brush{}))
            paint_widget(painter, request.world, placed, assets);
    }
    return quads;
}

ImageId add_upload(FrameGraph& graph, const Image& picture, const gpu::Rect& part) {
    const gpu::BufferRange texels = graph.device.staging(part.size.area() * sizeof(Rgba8));
    for (std::size_t y = 0; y < part.size.height; ++y)
        std::copy_n(&picture.at(part.corner.x, part.corner.y + y), part.size.width,
                    &texels.mapped<Rgba8>()[y * part.size.width]);
    const ImageId image = graph.create_image("layer", {part.size, gpu::Format::rgba8});
    graph.add_copy("upload layer", gpu::Queue::graphics, {{"layer", image, Mode::write}},
                   [image, texels](const PassContext& pass) { pass.commands.copy(texels, pass[image]); });
    return image;
}

}  // namespace

Overlay add_overlay(FrameGraph& graph, const SceneResources& scene, const WidgetAssets& assets, GlyphAtlas& glyphs,
                    const OverlayRequest& request) {
    const gpu::Rect& part = request.part;
    const Area area{part.corner, Vec2(part.size.width, part.size.height)};
    const QuadList quads = list_widgets(graph.device, assets, glyphs, request, area);
    if (quads.empty() && request.layers.empty()) return {};

    const ImageId overlay = graph.create_image("overlay", {part.size, gpu::Format::rgba16f});
    RenderTarget target{.colors = {overlay}, .clears_colors = true};
    if (!quads.empty()) {
        quads.draw(
            graph, scene,
            {"ui",
             {.shaders = {"features/ui/widget.frag"}, .blend = gpu::Blend::over},
             {slot_of(graph, view_of(area)), {"glyph_atlas", glyphs.image(graph.device)}},
             {.nearer = 1.0f, .exposure = request.exposure, .tonemap = static_cast<std::uint32_t>(request.tonemap)}},
            target);
        target.clears_colors = false;
    }
    for (LayerPicture* layer : request.layers) {
        const bool is_on_device = layer->image.resource != nullptr;
        add_screen_pass(
            graph,
            {"layer",
             {.shaders = {"features/ui/layer.frag"}, .blend = gpu::Blend::over},
             {{"layer", is_on_device ? graph.import("layer", layer->image) : add_upload(graph, layer->pixels, part)}},
             push_constants(is_on_device ? part.corner : glm::uvec2(0))},
            target);
        target.clears_colors = false;
    }
    return {overlay, quads.counts()};
}

}  // namespace lambent
