#include "render/diagnostics/view_modes.h"

#include <utility>

#include "render/diagnostics/records.h"

namespace lambent {

static_assert(std::to_underlying(ViewMode::light_coverage) == shader::mode_light_coverage);

Settings apply_view_mode(Settings settings) {
    const ViewMode mode = settings.view;
    if (mode == ViewMode::lit) return settings;
    if (mode == ViewMode::wireframe || mode == ViewMode::lit_wireframe) settings.geometry.lod = false;
    if (mode == ViewMode::lit_wireframe) return settings;

    settings.height_fog.enabled = false;
    if (settings.background.mode == BackgroundMode::sky) settings.background = {BackgroundMode::color, Vec3(0.1f)};
    if (mode != ViewMode::wireframe) settings.antialiasing = Antialiasing::none;
    if (mode == ViewMode::cluster_grid) return settings;

    // The colours are data.
    settings.exposure.mode = ExposureMode::manual;
    settings.tonemap = Tonemap::none;
    settings.encoding = Encoding::srgb;
    if (mode == ViewMode::wireframe) settings.geometry.occlusion = settings.geometry.backface_culling = false;
    return settings;
}

}  // namespace lambent
