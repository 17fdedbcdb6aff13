// The time for which a still's shutter is open.
#pragma once

#include "render/base/view/view.h"

namespace lambent {

// It moves the scene through that time, and leaves it as it was.
class Shutter {
public:
    // The camera is at the viewpoint as it opens.
    Shutter(Scene& scene, const Viewpoint& viewpoint, const RenderOptions& options);
    Shutter(const Shutter&) = delete;
    Shutter& operator=(const Shutter&) = delete;
    ~Shutter() { rewind(); }

    // To a share of the time. It does not update the scene.
    void seek(double share);
    // A view of the camera as it opens, at that moment.
    View moved(View view) const;

private:
    void rewind();

    Scene& scene_;
    double start_;
    double seconds_;
    double share_ = 0.0;
    std::vector<std::pair<Entity, Animator>> animators_;
    Transform opening_;
    Transform closing_;
};

}  // namespace lambent
