#include "render/frame/device_renderer.h"

#include "core/clock.h"
#include "core/math.h"
#include "core/text.h"
#include "render/features/editor/marks.h"
#include "render/features/present/present.h"

namespace lambent {

Frame DeviceRenderer::render(Scene& scene, const RenderOptions& options, Display* display, Completion* later) {
    check_request(scene, options);
    const double start_ms = now_ms();
    const std::size_t pipelines = device().pipelines_made();
    const std::size_t skies = context_.skies.made();
    const std::vector<LayerPicture*> layers = layers_.draw(context_, scene, options);
    // Whoever watches a window or edits a scene sees for themselves that it is empty.
    const bool is_unwatched = !display && !options.in_motion && !options.live;
    Frame frame = main_.render(scene, options, {display, layers, is_unwatched, later});
    frame.stats.pipelines_made = device().pipelines_made() - pipelines;
    frame.stats.skies_made = context_.skies.made() - skies;
    frame.stats.total_ms = now_ms() - start_ms;
    return frame;
}

FrameStats DeviceRenderer::run_passes(Scene& scene, const RenderOptions& options,
                                      const std::function<void(const FrameInputs&)>& add_passes) {
    check_request(scene, options);
    return main_.run(scene, options, {}, [&](Job& job) { job.run({job.camera.view}, add_passes); }).stats;
}

Pick DeviceRenderer::pick(Scene& scene, const Vec2& pixel, const RenderOptions& options) {
    check_request(scene, options);
    Pick pick;
    main_.run(scene, options, {}, [&](Job& job) {
        // Back through any fixed resolution, and then through the lens.
        const auto& [view, lens] = job.camera;
        const Vec2 pixels(view.size.width, view.size.height);
        const auto [corner, size] = placement_of(view.size, options.size, job.plan.settings.fixed_resolution);
        const Vec2 drawn = (pixel - corner) * pixels / size;
        const Vec3 direction = direction_behind(lens, drawn);
        if (drawn != clamp(drawn, Vec2(0.0f), pixels) || direction == Vec3(0.0f)) return;
        View sight = view;
        Vec2 place = lens.distorts ? lens.focal * Vec2(direction) + lens.principal : drawn;
        if (job.camera.is_panoramic()) {
            const Vec3 back = view.axes * (Vec3(-1, 1, 1) * direction);
            sight.axes = {perpendicular(back), cross(back, perpendicular(back)), back};
            place = 0.5f * pixels;
        }
        Picker picker;
        job.run({sight}, [&](const FrameInputs& in) { picker.add(in.graph, in.raster, sight, place); });
        pick = picker.result();
    });
    return pick;
}

std::vector<SceneHit> DeviceRenderer::cast(Scene& scene, std::span<const SceneRay> rays) {
    if (rays.empty()) return {};
    const DVec3 point = rays.front().origin;
    std::vector<shader::CastRay> relative;
    for (const SceneRay& ray : rays) {
        if (!std::isnormal(length(ray.direction))) fail("ray {}: it has no direction", relative.size());
        relative.push_back({ray.origin - point, normalize(ray.direction), std::min(ray.reach, 1e30f)});
    }
    const Cast found = cast(scene, point, relative, shader::cast_surface);
    std::vector<SceneHit> hits(rays.size());
    for (const auto& [hit, ray, result, owner] : std::views::zip(hits, rays, found.results, found.owners)) {
        if (owner.entity)
            hit = {{owner.entity, owner.part, owner.copy,
                    ray.origin + normalize(DVec3(ray.direction)) * double{result.distance}},
                   result.distance,
                   result.normal};
    }
    return hits;
}

DeviceRenderer::Cast DeviceRenderer::cast(Scene& scene, const DVec3& point, std::span<const shader::CastRay> rays,
                                          std::uint32_t question) {
    Readback results;
    const Batches* batches = nullptr;
    Cast found{
        .stats = run_passes(scene, {.viewpoint = Viewpoint{{point}}, .times_passes = true}, [&](const FrameInputs& in) {
            batches = &in.scene.gpu.batches();
            results.add(in.graph, add_cast(in.graph, in.tracer, in.view, rays, question),
                        rays.size() * sizeof(shader::CastResult));
        })};
    found.results.assign_range(results.items<shader::CastResult>());
    if (question != shader::cast_surface) return found;
    for (const shader::CastResult& result : found.results)
        found.owners.push_back(result.distance < 0.0f ? SlotOwner{} : batches->owner_of(result.slot));
    return found;
}

}  // namespace lambent
