#include "render/ui/overlay.h"

#include "render/common/screen.h"
#include "render/flat/flat_scene.h"
#include "render/ui/widgets.h"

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

QuadList list_widgets(const FrameContext& frame, Size picture, const Area& part) {
    FlatScene& flat = frame.scene.flat();
    QuadList quads(frame.graph.device);
    Painter painter(quads, flat.glyphs, part, frame.settings.encoding);
    for (const PlacedWidget& placed : lay_out(frame.world, picture)) {
        const MaterialTable::Entry* fork = flat.widgets.shader_of(placed.entity);
        if (painter.begin(placed, fork ? Brush{fork->build.get(), fork->index} : Brush{}))
            paint_widget(painter, frame.world, placed, flat.widgets);
    }
    return quads;
}

ImageId add_upload(FrameGraph& graph, const Image& picture, const gpu::Rect& part) {
    const gpu::BufferRange texels = graph.device.scratch(part.size.area() * sizeof(Rgba8));
    for (std::size_t y = 0; y < part.size.height; ++y)
        std::copy_n(&picture.at(part.corner.x, part.corner.y + y), part.size.width,
                    &texels.mapped<Rgba8>()[y * part.size.width]);
    const ImageId image = graph.create_image("layer", {part.size, gpu::Format::rgba8});
    graph.add_copy("upload layer", gpu::Queue::graphics, {{"layer", image, Mode::write}},
                   [image, texels](const PassContext& pass) { pass.commands.copy(texels, pass[image]); });
    return image;
}

}  // namespace

Settings suit_to_layer(Settings settings) {
    settings.background.mode = BackgroundMode::transparent;
    settings.encoding = Encoding::srgb;
    return settings;
}

std::optional<ImageId> add_overlay(const FrameContext& frame, Size picture, const gpu::Rect& part,
                                   std::span<const Image> layers) {
    FrameGraph& graph = frame.graph;
    const Area area{part.corner, Vec2(part.size.width, part.size.height)};
    const QuadList quads = list_widgets(frame, picture, area);
    frame.stats.ui = quads.counts();
    if (quads.empty() && layers.empty()) return std::nullopt;

    const ImageId overlay = graph.create_image("overlay", {part.size, gpu::Format::rgba16f});
    RenderTarget target{.colors = {overlay}, .clears_colors = true};
    if (!quads.empty()) {
        quads.draw(frame,
                   {"ui",
                    {.shaders = {"ui/widget.frag"}, .constants = {0, 0, 0, frame.is_cpu()}, .blend = gpu::Blend::over},
                    {{"view", graph.upload_value(view_of(area).record())},
                     {"glyph_atlas", frame.scene.flat().glyphs.image(graph.device)}},
                    {.nearer = 1.0f,
                     .exposure = frame.exposure,
                     .tonemap = static_cast<std::uint32_t>(frame.settings.tonemap)}},
                   target);
        target.clears_colors = false;
    }
    for (const Image& layer : layers) {
        add_screen_pass(graph,
                        {"layer",
                         {.shaders = {"ui/layer.frag"}, .blend = gpu::Blend::over},
                         {{"layer", add_upload(graph, layer, part)}}},
                        target);
        target.clears_colors = false;
    }
    return overlay;
}

}  // namespace lambent
