// The presets of --quality.
#include "lambent/settings.h"

namespace lambent {

void apply_quality(Settings& settings, Quality quality) {
    const bool is_reference = quality == Quality::reference;
    if (settings.path_tracing.enabled != is_reference) settings.samples = is_reference ? 512 : Settings().samples;
    settings.path_tracing.enabled = is_reference;
}

}  // namespace lambent
