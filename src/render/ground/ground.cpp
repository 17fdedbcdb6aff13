#include "render/ground/ground.h"

#include "core/math.h"
#include "render/common/screen.h"
#include "render/ground/records.h"
#include "render/rays/tracing.h"

namespace lambent {
namespace {

constexpr std::uint32_t sky_draws = 32;
constexpr std::uint32_t light_draws = 16;  // over all samples
constexpr std::uint32_t sparing_in_motion = 8;

}  // namespace

void add_ground(const FrameContext& frame, const View& view, const Lights& lights, const Surroundings& around,
                GroundHistory& history, const RenderTarget& target) {
    FrameGraph& graph = frame.graph;
    const Settings& settings = frame.settings;
    const std::vector<VisibleLamp> lamps = cull_lamps(frame, view, {});
    const bool has_lights = !frame.scene.suns().empty() || !lamps.empty();
    if (frame.bounds.empty() || !(has_lights || lights.has_ambient)) return;

    const bool is_first = frame.sample == 0 || settings.path_tracing.enabled;
    if (is_first) history.height = settings.ground.fixed ? settings.ground.height : lowest_point(frame.world);
    // A hair lower, so that a flat foot is over it.
    shader::GroundParams params{
        .height = static_cast<float>(history.height - 1e-4 * frame.bounds.radius() - view.origin.y),
        .seed = frame.noise,
        .sky_turn = around.sky ? around.sky->turn_in(frame) / (2.0f * pi) : 0.0f,
        .lamp_count = static_cast<std::uint32_t>(lamps.size()),
        .opacity = settings.ground.opacity,
        .fade = settings.ground.fade};
    const Slots slots = Slots{{"lamps", upload_lamps(frame, lamps, around.lamp_shadows)}} +
                        history.sources.flush(frame, around.sky) + lights.slots;
    const auto trace = [&](std::uint32_t stride, std::uint32_t draws) {
        const Size size = divide_up(view.size, stride);
        const ImageId image = graph.create_image("ground", {size, gpu::Format::rgba16f});
        params.size = {size.width, size.height};
        params.stride = stride;
        params.draws = frame.in_motion ? draws / sparing_in_motion : draws;
        add_tracing(frame, view,
                    {.name = "ground",
                     .pipeline = {{"ground/trace.comp"}, {0, 0, 0, 0, lights.sources & shader::source_sky}},
                     .slots = Slots{{"irradiance", image, Mode::write}} + slots,
                     .params = push_constants(params),
                     .groups = spread_groups(divide_up(size, 8).area())});
        return image;
    };
    const auto smoothing = [&](ImageId source, std::uint32_t stride) {
        params.stride = stride;
        return ScreenPass{"ground", {{"ground/smooth.frag"}}, {{"source", source}}, push_constants(params)};
    };

    Slots images{{"view", graph.upload_value(view.record())}};
    if (lights.has_ambient) {
        const Size size = divide_up(view.size, shader::ground_sky_stride);
        const ImageId smooth = graph.import_target("ground", history.of_sky, size, gpu::Format::rgba16f);
        if (is_first) {
            const ImageId rough = add_screen_pass(graph, smoothing(trace(shader::ground_sky_stride, sky_draws), 1),
                                                  size, gpu::Format::rgba16f);
            add_screen_pass(graph, smoothing(rough, 2), {.colors = {smooth}, .clears_colors = true});
        }
        images.push_back({"of_sky", smooth, Mode::read, {}});
    }
    if (has_lights) images.push_back({"of_lights", trace(1, divide_up(light_draws, frame.samples))});
    add_screen_pass(
        graph,
        {"ground",
         {.shaders = {"ground/shadow.frag"}, .constants = {lights.has_ambient, has_lights}, .blend = gpu::Blend::over},
         images + Slots{{"of_sky", frame.blanks.color}, {"of_lights", frame.blanks.color}},
         push_constants(params)},
        target);
}

}  // namespace lambent
