#pragma once

#include "lambent/renderer.h"

namespace lambent {

// Chooses how much smaller than the window to draw in motion, so that a slow device still answers at once.
class Pacer {
public:
    // Of each side. It moves in a few steps, since each new size needs new images.
    float scale() const { return std::exp2(-0.5f * static_cast<float>(steps_)); }
    Size size_for(Size window) const;
    // Lowers the size and the quality of a frame, which must have a viewpoint.
    void suit(Settings& settings, RenderOptions& options, const DeviceInfo& device) const;
    // How long the last frame at that scale took.
    void note(double milliseconds);

private:
    int steps_ = 0;
    int quick_frames_ = 0;  // in a row
};

}  // namespace lambent
