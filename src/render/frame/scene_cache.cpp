#include "render/frame/scene_cache.h"

#include "core/text.h"
#include "render/features/caustics/caustics.h"
#include "render/features/lamp_faces/lamp_faces.h"
#include "render/features/meshes/meshes.h"
#include "render/features/particles/particles.h"
#include "render/features/splats/splats.h"

namespace lambent {

SceneCache::SceneCache(const GpuSceneOptions& options, ShaderBuilds& builds)
    : gpu(options, builds), widgets(gpu.materials()), rays(builds) {
    auto own_2d = std::make_unique<Scene2d>(gpu.materials());
    scene_2d = own_2d.get();
    drawables.push_back(std::make_unique<Meshes>(gpu, cutters, std::bind_front(&Mirrors::number_of, &mirrors)));
    scans = drawables.emplace_back(std::make_unique<SplatClouds>()).get();
    drawables.push_back(std::make_unique<Particles>(gpu.materials()));
    drawables.push_back(std::make_unique<LampFaces>(gpu));
    drawables.push_back(std::move(own_2d));
}

void SceneCache::sync(const Scene& world, const Settings& settings, std::optional<std::span<const Change>> changes,
                      bool has_new_builds) {
    SceneUpdate update{world, settings, changes};
    gpu.begin_update(world.time());
    for (const auto& drawable : drawables) drawable->remove_destroyed(update);
    update.stale = gpu.update(update, has_new_builds);
    sky_shader.sync(update, gpu.materials());
    cutters.sync(update, gpu);
    mirrors.sync(update);
    for (const auto& drawable : drawables) drawable->sync(update);
    widgets.sync(update);
    widget_glyphs.begin_frame();
}

SceneSummary SceneCache::summary(const Scene& world) const {
    const auto casts = [](const PlacedLight& placed) { return placed.light.casts_shadows; };
    const auto is_glass = [](const Batches::Batch& batch) { return batch.state.coverage == Coverage::transmissive; };
    const auto is_thin = [](const Batches::Batch& batch) { return batch.state.topology != Topology::triangles; };
    SceneSummary all{.triangles = gpu.batches().triangle_count,
                     .has_meshes = has_meshes(world),
                     .has_2d_content = has_2d_content(world),
                     .has_2d_shapes = has_2d_shapes(world),
                     .has_own_lighting = has_own_lighting(world, gpu),
                     .has_probes = !probes.empty(),
                     .has_mirrors = !mirrors.empty(),
                     .has_cuts = cutters.has_receivers(),
                     .has_lines = std::ranges::any_of(gpu.batches().all(), is_thin),
                     .has_users_shaders = gpu.materials().has_users_shaders(),
                     .has_textured_solids = gpu.materials().has_textured_solids(),
                     .has_shadowing_suns = std::ranges::any_of(gpu.suns(), casts),
                     .has_shadowing_lamps = std::ranges::any_of(gpu.lamps(), casts),
                     .has_shadowing_area_lamps = std::ranges::any_of(
                         gpu.lamps(), [&](const PlacedLight& lamp) { return lamp.face && casts(lamp); }),
                     .has_glass = std::ranges::any_of(gpu.batches().all(), is_glass)};
    all.has_caustic_glass = all.has_glass && has_caustic_glass(gpu);
    all.has_sharp_lights =
        std::ranges::any_of(std::array{gpu.suns(), gpu.lamps()} | std::views::join,
                            [&](const PlacedLight& light) { return light.entity && !light.face && casts(light); });
    for (const auto& drawable : drawables) {
        const DrawableSummary own = drawable->summary(world);
        all.has_transparency |= own.is_transparent;
        all.has_billboards |= own.has_billboards;
        all.has_splats |= own.has_splats;
        all.needs_order |= own.needs_order;
    }
    return all;
}

Bounds SceneCache::bounds(const Scene& world) const {
    Bounds all;
    for (const auto& drawable : drawables) all.add(drawable->summary(world).bounds);
    return all;
}

bool SceneCache::shows_cameras(const Scene& world) const {
    return !widgets.cameras().empty() ||
           std::ranges::any_of(drawables, [&](const auto& drawable) { return drawable->summary(world).shows_cameras; });
}

std::vector<Entity> SceneCache::cameras_seen_by(const Scene& world, const View& view) const {
    std::vector cameras(std::from_range, widgets.cameras());
    for (const auto& drawable : drawables) cameras.append_range(drawable->cameras_seen_by(world, view));
    return cameras;
}

void SceneCache::warn_of_untraced(const Scene& world, std::string_view product) const {
    for (const auto& drawable : drawables) {
        if (const std::string_view what = drawable->summary(world).untraced; !what.empty())
            warn(text("{} leaves out {}", product, what));
    }
}

}  // namespace lambent
