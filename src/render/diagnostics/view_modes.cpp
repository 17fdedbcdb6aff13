#include "render/diagnostics/view_modes.h"

#include <utility>

#include "render/diagnostics/records.h"

namespace lambent {

static_assert(std::to_underlying(ViewMode::reflections) == shader::mode_reflections);

Settings apply_view_mode(Settings settings) {
    const ViewMode mode = settings.view;
    if (mode == ViewMode::lit) return settings;
    settings.depth_of_field.enabled = settings.path_tracing.enabled = false;
    if (settings.antialiasing == Antialiasing::taa) settings.antialiasing = Antialiasing::automatic;
    if (mode == ViewMode::wireframe || mode == ViewMode::lit_wireframe) settings.geometry.lod = false;
    if (mode == ViewMode::lit_wireframe) return settings;

    settings.height_fog.enabled = settings.bloom.enabled = false;
    settings.ssao.enabled = mode == ViewMode::occlusion;
    settings.reflections.mode = mode == ViewMode::reflections
                                    ? std::max(settings.reflections.mode, ReflectionMode::screen)
                                    : ReflectionMode::off;
    settings.refraction.mode = RefractionMode::screen;
    settings.sky.occlusion = false;
    settings.noise = 0.0f;
    settings.gi.enabled = mode == ViewMode::surfels || mode == ViewMode::irradiance;
    if (settings.background.mode == BackgroundMode::sky) settings.background = {BackgroundMode::color, Vec3(0.1f)};
    if (mode != ViewMode::wireframe && mode != ViewMode::occlusion) settings.antialiasing = Antialiasing::none;
    if (mode == ViewMode::cluster_grid || mode == ViewMode::sky_specular || mode == ViewMode::reflections ||
        mode == ViewMode::irradiance)
        return settings;

    // The colours are data.
    settings.exposure.mode = ExposureMode::manual;
    settings.tonemap = Tonemap::none;
    if (settings.encoding != Encoding::pq) settings.encoding = Encoding::srgb;
    if (mode == ViewMode::wireframe) settings.geometry.occlusion = settings.geometry.backface_culling = false;
    return settings;
}

}  // namespace lambent
