// The presets of --quality.
#include "lambent/settings.h"

namespace lambent {

void apply_quality(Settings& settings, Quality quality) {
    const bool is_high = quality == Quality::high;
    const bool is_reference = quality == Quality::reference;
    // A scene that is already of that quality keeps its own count.
    if (settings.path_tracing.enabled != is_reference || (settings.noise > 0.0f) != is_high) {
        settings.samples = is_reference ? 256 : is_high ? 48 : Settings().samples;
        settings.noise = is_high ? 0.005f : 0.0f;
    }
    settings.path_tracing.enabled = is_reference;
    settings.sky.occlusion = settings.gi.enabled = settings.caustics.enabled = is_high;
    settings.shadows.method = is_high ? ShadowMethod::rays : ShadowMethod::maps;
    settings.refraction.mode = is_high ? RefractionMode::rays : RefractionMode::screen;
    settings.reflections.mode =
        is_high ? ReflectionMode::rays : std::min(settings.reflections.mode, ReflectionMode::screen);
}

}  // namespace lambent
