#include "render/sky/sky.h"

#include "render/sky/records.h"
#include "render/sky/studio.h"

namespace lambent {

Sky::Sky(gpu::Device& device, std::shared_ptr<const HdrImage> image) : source(std::move(image)) {
    const SkyMaps maps = prefilter_sky(*source);
    panorama = upload_image(device, maps.panorama, gpu::Format::rgb9e5, {.wrap_u = Wrap::repeat});
    atlas = upload_image(device, maps.atlas, gpu::Format::rgb9e5);
    levels = maps.levels;
    scale = maps.scale;
}

std::shared_ptr<const HdrImage> choose_panorama(const SkySettings& settings, bool has_lights) {
    if (settings.source == SkySource::none) return nullptr;
    if (settings.source == SkySource::automatic && (settings.panorama || has_lights)) return settings.panorama.data;
    return studio_sky().data;
}

void add_background(const FrameContext& frame, const View& view, const Sky& sky, const RenderTarget& target) {
    const gpu::PipelineDesc pipeline{.shaders = {"present/screen.vert", "sky/background.frag"},
                                     .color = frame.color_format,
                                     .depth = gpu::Format::depth32};
    frame.graph.add_raster("sky", target,
                           {{"view", frame.graph.upload_value(view.record())}, {"panorama", sky.panorama}},
                           [pipeline, params = shader::BackgroundParams{sky.scale_in(frame)}](const PassContext& pass) {
                               pass.bind(pipeline);
                               pass.commands.push_constants(push_constants(params));
                               pass.commands.set_state({gpu::DepthTest::read});
                               pass.commands.draw(3);
                           });
}

}  // namespace lambent
