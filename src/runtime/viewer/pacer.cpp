#include "runtime/viewer/pacer.h"

#include <algorithm>

namespace lambent {

Size Pacer::size_for(Size window) const {
    const glm::uvec2 size(ceil(scale() * Vec2(window.width, window.height)));
    return {size.x, size.y};
}

void Pacer::suit(Settings& settings, RenderOptions& options, const DeviceInfo& device) const {
    if (steps_ > 0 || settings.path_tracing.enabled || device.is_cpu) apply_quality(settings, Quality::fast);
    // A scene that is of a fixed resolution is as small as it was meant to be.
    if (steps_ == 0 || settings.fixed_resolution.enabled || !options.viewpoint) return;
    settings.antialiasing = Antialiasing::none;
    options.size = size_for(options.size);
    options.viewpoint->camera.zoom *= scale();
    options.viewpoint->camera.intrinsics *= scale();
}

// A step halves the pixels, and so at best the time. It goes back up only if twice the time would be quick enough.
void Pacer::note(double milliseconds) {
    constexpr double slowest_ms = 1000.0 / 15.0;
    constexpr int most_steps = 4;
    quick_frames_ = milliseconds < 0.4 * slowest_ms ? quick_frames_ + 1 : 0;
    if (milliseconds > slowest_ms) steps_ += static_cast<int>(std::ceil(std::log2(milliseconds / slowest_ms)));
    if (quick_frames_ == 8) {
        --steps_;
        quick_frames_ = 0;
    }
    steps_ = std::clamp(steps_, 0, most_steps);
}

}  // namespace lambent
