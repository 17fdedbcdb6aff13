#include "render/frame/scene_renderer.h"

#include "core/clock.h"
#include "core/text.h"
#include "render/features/emptiness/emptiness.h"
#include "scene/tables.h"

namespace lambent {
namespace {

constexpr std::uint32_t max_side = 65535;
constexpr std::size_t max_pixels = 1uz << 30;

// With no channels to take, a frame still runs, so that deformed meshes keep this pose as their past.
void take_channels(Job& job) {
    SceneMemory& memory = job.memory;
    const bool takes_any = !job.options.channels.empty() || job.options.labels;
    if (takes_any) memory.cache->warn_of_untraced(job.world, "a data channel");
    ChannelTaker taker(job.world, memory.cache->gpu, job.camera, memory.camera.value_or(job.camera), job.options,
                       memory.channels);
    do {
        job.run({job.camera.view}, [&](const FrameInputs& in) {
            if (!takes_any) return;
            taker.add_band(in.graph, in.tracer, in.raster.settings.culls_back_faces);
            taker.add_sightings(in.graph, *in.cache.scans, in.plan.settings.geometry);
        });
        if (takes_any) job.on_host("copy channels", [&] { taker.take_band(); });
    } while (takes_any && !taker.is_done());
    job.on_host("label", [&] { taker.finish(job.viewpoint.camera, job.frame); });
}

}  // namespace

void check_request(const Scene& scene, const RenderOptions& options) {
    check_settings(options.settings ? *options.settings : scene.settings);
    const auto [width, height] = options.size;
    if (options.size.area() == 0 || std::max(width, height) > max_side)
        fail("a picture of {}x{}: each side must be from 1 to {}", width, height, max_side);
    if (options.size.area() > max_pixels) fail("a picture of {}x{}: it may have {} pixels", width, height, max_pixels);
    if (!options.viewpoint) return;
    within("viewpoint", [&] {
        Codec<Transform>::check(options.viewpoint->pose);
        Codec<Camera>::check(options.viewpoint->camera);
    });
}

Frame SceneRenderer::run(Scene& scene, const RenderOptions& options, const PictureRequest& request,
                         const std::function<void(Job&)>& work) {
    const double start_ms = now_ms();
    scene.update();  // a fault of the scene leaves what is kept as it was
    // After any other, uploads may not have reached the device, and so nothing there is trusted any more.
    const auto forget = [&] {
        const int csg_layers = memory_->csg_layers;
        (memory_ = std::make_unique<SceneMemory>())->csg_layers = csg_layers;
    };
    try {
        Job job(*context_, *memory_, scene, options, request, start_ms);
        work(job);
        return std::move(job.frame);
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::cancelled) forget();
        throw;
    } catch (...) {
        forget();
        throw;
    }
}

Frame SceneRenderer::render(Scene& scene, const RenderOptions& options, const PictureTarget& target,
                            bool is_scene_layer) {
    PictureRequest request{.is_scene_layer = is_scene_layer,
                           .stays_on_device = target.display != nullptr,
                           .shows_samples = target.display && target.display->shows_samples()};
    for (;;) {
        try {
            return run(scene, options, request, [&](Job& job) {
                if (options.output != Output::none) draw_picture(job, target);
                if (options.output == Output::none || !options.channels.empty() || options.labels) take_channels(job);
                if (target.warns_if_empty) warn_if_empty(job.frame.channels, scene, job.camera.view);
                job.memory.camera = job.camera;
            });
        } catch (const CsgShortage& shortage) {
            if (shortage.tile_size > 0) request.csg_tile_size = shortage.tile_size;
        }
    }
}

}  // namespace lambent
