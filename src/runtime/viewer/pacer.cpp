#include "runtime/viewer/pacer.h"

#include <algorithm>

namespace lambent {

Size Pacer::size_for(Size window) const {
    const glm::uvec2 size(ceil(scale() * Vec2(window.width, window.height)));
    return {size.x, size.y};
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
