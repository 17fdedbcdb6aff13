#include "render/fog/fog.h"

#include "core/math.h"

namespace lambent {

shader::Fog describe_fog(const FrameContext& frame) {
    const FogSettings& fog = frame.settings.fog;
    return {frame.exposure * fog.color,
            fog.mode == FogMode::linear ? Vec2(fog.end, 1.0f) / std::max(fog.end - fog.start, 1e-6f) : Vec2(1.0f, 0.0f),
            {fog.mode == FogMode::exponential ? fog.density : 0.0f,
             fog.mode == FogMode::exponential_squared ? square(fog.density) : 0.0f}};
}

shader::HeightFog describe_height_fog(const FrameContext& frame, const View& view) {
    const HeightFogSettings& fog = frame.settings.height_fog;
    return {.color = fog.color,
            .log_density = static_cast<float>(std::log(std::max(fog.density, 1e-30f)) -
                                              fog.falloff * (view.origin.y - fog.height)),
            .falloff = fog.falloff,
            .anisotropy = fog.anisotropy,
            .ambient = frame.exposure * fog.ambient,
            .distance = fog.distance,
            .steps = static_cast<std::uint32_t>(fog.steps),
            .dither = static_cast<float>(glm::fract(frame.sample * std::numbers::phi))};
}

void add_height_fog(const FrameContext& frame, const View& view, const Lights& lights, ImageId color, ImageId depth) {
    const gpu::PipelineDesc pipeline{.shaders = {"present/screen.vert", "fog/height_fog.frag"},
                                     .constants = {0, 0, 0, 0, lights.sources & shader::source_sun_shadows},
                                     .color = frame.color_format,
                                     .blend = gpu::Blend::over};
    frame.graph.add_raster("height fog", {color},
                           lights.slots + Slots{{"view", frame.graph.upload_value(view.record())}, {"depth", depth}},
                           [pipeline](const PassContext& pass) {
                               pass.bind(pipeline);
                               pass.commands.draw(3);
                           });
}

}  // namespace lambent
