#include "render/fog/fog.h"

#include "core/math.h"
#include "render/common/screen.h"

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
            .dither = frame.dither()};
}

void add_height_fog(const FrameContext& frame, const View& view, const Lights& lights, ImageId color, ImageId depth) {
    add_screen_pass(
        frame.graph,
        {.name = "height fog",
         .pipeline = {.shaders = {"fog/height_fog.frag"},
                      .constants = {0, 0, 0, 0, lights.sources & shader::source_sun_shadows},
                      .blend = gpu::Blend::over},
         .slots = lights.slots + Slots{{"view", frame.graph.upload_value(view.record())}, {"depth", depth}}},
        {{color}});
}

}  // namespace lambent
