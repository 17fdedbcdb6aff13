#include "render/reference/path_tracer.h"

#include "core/math.h"
#include "render/common/screen.h"
#include "render/dof/dof.h"
#include "render/mirrors/mirrors.h"
#include "render/rays/tracing.h"

namespace lambent {
namespace {

static_assert(square(shader::path_tile) == shader::ray_group_size);

// Few enough that a GPU's watchdog keeps quiet, and that progress shows.
constexpr std::uint32_t samples_in_a_round = 16;

// Without shadow maps, probes and mirrors, which paths do the work of.
Lights add_plain_lights(const FrameContext& frame, const View& view, const Surroundings& around) {
    using namespace shader;
    Lights lights = add_lights(frame, view, around, {std::vector<SunShadow>(frame.scene.suns().size())},
                               add_mirror_atlas(frame, view, {}, {}));
    lights.sources &= source_sky | source_hemisphere | source_suns | source_lamps | source_fog | source_height_fog;
    return lights;
}

// The sky as a rasterised picture has it, with its sun and the user's shader.
ImageId add_backdrop(const FrameContext& frame, const View& view, const Sky* sky) {
    FrameGraph& graph = frame.graph;
    const ImageId color = graph.create_image("color", {view.size, gpu::Format::rgba32f});
    const ImageId depth = graph.create_image("depth", {view.size, gpu::Format::depth32});
    graph.add_raster("clear", {{color}, depth, true, true}, {}, [](const PassContext&) {});
    if (frame.settings.background.mode != BackgroundMode::sky) return color;
    add_background(frame, view, sky, {{color}});
    return frame.settings.depth_of_field.enabled ? add_depth_of_field(frame, view, color, depth, true) : color;
}

}  // namespace

PathTracer::Picture PathTracer::import(FrameGraph& graph, Size size, bool is_new) {
    const gpu::ImageDesc desc{size, gpu::Format::rgba32f, 1,
                              gpu::bit_of(gpu::Layout::general) | gpu::bit_of(gpu::Layout::sampled)};
    if (!sums_.resource || sums_.resource->desc != desc) {
        tile_count_ = divide_up(size, shader::path_tile).area();
        sums_ = {graph.device.create_image(desc)};
        earlier_ = {graph.device.create_image(desc)};
        tiles_ = {graph.device.create_buffer(sizeof(std::uint32_t) * tile_count_, gpu::Heap::device)};
    }
    const Picture picture{graph.import("sums", sums_), graph.import("tiles", tiles_)};
    if (is_new) {
        graph.add_copy("clear", gpu::Queue::graphics, {{"tiles", picture.tiles, Mode::write}},
                       [=](const PassContext& pass) { pass.commands.clear(pass[picture.tiles]); });
    }
    return picture;
}

void PathTracer::add_paths(const FrameContext& frame, const View& view, const Surroundings& around,
                           const Picture& picture) {
    const Settings& settings = frame.settings;
    const std::vector<VisibleLamp> lamps = cull_lamps(frame, view, {});
    const Lights lights = add_plain_lights(frame, view, around);
    const Slots sources = sources_.flush(frame, around.sky);
    const shader::PathParams params{
        .first_sample = taken_,
        .sample_count = std::min(std::clamp(taken_, shader::first_epoch, samples_in_a_round), wanted_ - taken_),
        .bounces = static_cast<std::uint32_t>(settings.path_tracing.bounces),
        .clamp = settings.path_tracing.clamp > 0.0f ? settings.path_tracing.clamp : std::numeric_limits<float>::max(),
        .near = view.near,
        .far = std::min(view.far, 1e30f),
        .lens_radius = settings.depth_of_field.enabled ? 0.5f * settings.depth_of_field.aperture : 0.0f,
        .focus = focus_of(frame, view),
        .pixel_width = settings.antialiasing == Antialiasing::none ? 0.0f : 1.0f,
        .sky_turn = around.sky ? around.sky->turn_in(frame) / (2.0f * pi) : 0.0f,
        .lamp_count = static_cast<std::uint32_t>(lamps.size()),
        .slot_count = frame.scene.batches().slot_count(),
        .culls_back_faces = settings.geometry.backface_culling};
    const Slots own{{"sums", picture.sums, taken_ == 0 ? Mode::write : Mode::modify},
                    {"tiles", picture.tiles},
                    {"lamps", upload_lamps(frame, lamps, around.lamp_shadows)}};
    add_tracing(frame, view,
                {.name = "paths",
                 .pipeline = {{"reference/paths.comp"}, {0, 0, 0, 0, lights.sources, sources_.has_glows()}},
                 .slots = own + sources + lights.slots,
                 .params = push_constants(params),
                 .groups = spread_groups(tile_count_)});
    taken_ += params.sample_count;
}

void PathTracer::add_settling(const FrameContext& frame, const Picture& picture) {
    FrameGraph& graph = frame.graph;
    const BufferId count = graph.add_zeroed_buffer("unsettled", sizeof(std::uint32_t));
    graph.add_compute({.name = "settle",
                       .pipeline = {{"reference/settle.comp"}},
                       .slots = {{"sums", picture.sums, Mode::modify},
                                 {"tiles", picture.tiles, Mode::modify},
                                 {"earlier", graph.import("earlier", earlier_), Mode::modify},
                                 {"unsettled", count, Mode::modify}},
                       .params = push_constants(shader::SettleParams{taken_, frame.settings.path_tracing.noise}),
                       .groups = tile_count_});
    unsettled_.emplace().add(graph, count, sizeof(std::uint32_t));
}

ImageId PathTracer::add_round(const FrameContext& frame, const View& view, const Sky* sky, const Probes& probes) {
    const bool is_new = frame.sample == 0;
    const Picture picture = import(frame.graph, view.size, is_new);
    if (is_new) {
        taken_ = 0;
        wanted_ = frame.settings.samples;
        unsettled_.reset();
    }
    const bool is_last = progress() == 1.0f;
    if (!is_last) {
        add_paths(frame, view, {sky, probes}, picture);
        if (std::has_single_bit(taken_) && frame.settings.path_tracing.noise > 0.0f) add_settling(frame, picture);
    }

    const ImageId color = add_backdrop(frame, view, sky);
    if (is_last && frame.settings.ground.enabled)
        add_ground(frame, view, add_plain_lights(frame, view, {sky, probes}), {sky, probes}, ground_, {{color}});
    add_screen_pass(frame.graph,
                    {"mean",
                     {.shaders = {"reference/mean.frag"}, .blend = gpu::Blend::over},
                     {{"sums", picture.sums}, {"tiles", picture.tiles}},
                     push_constants(shader::SettleParams{taken_})},
                    {{color}});
    return color;
}

// Tiles that settle early were little work, so this goes by the samples of those that do not.
float PathTracer::progress() const {
    if (unsettled_ && unsettled_->items<std::uint32_t>()[0] == 0) return 1.0f;
    return static_cast<float>(taken_) / static_cast<float>(wanted_);
}

}  // namespace lambent
