// Draws the frames of one job. Each depends on its number alone, and not on which were drawn before it.
#pragma once

#include <set>

#include "jobs.h"

namespace lambent::cli {

class Sequence {
public:
    // The scene has been staged for the job.
    Sequence(const Job& job, Scene scene);

    // Returns what gives the Frame, as Renderer::start_render does.
    std::function<Frame()> start(Renderer& renderer, std::size_t frame, const std::function<void(float)>& on_progress);
    // Of every frame.
    std::vector<Shot> shots();

private:
    double time_of(std::size_t frame) const;
    void seek(double time);
    double frame_rate() const;
    // So many seconds into a frame. It poses the scene too.
    Shot shot_of(std::size_t frame, double later = 0.0);
    // Of a stereo pair, eye 0 is the left.
    RenderOptions options_for(std::size_t frame, Output output, std::optional<int> eye = {});
    std::function<Frame()> start_eye(Renderer& renderer, std::size_t frame, std::optional<int> eye,
                                     const std::function<void(float)>& on_progress);
    std::size_t first_frame_with_contents();
    void hold_exposure(Renderer& renderer);
    void replay_emitters(Renderer& renderer, double time);
    void warn_of(std::span<const Overrule> overruled);

    const Job& job_;
    Scene scene_;
    std::vector<std::pair<Entity, Animator>> animators_;  // at the start
    double start_ = 0.0;
    std::optional<double> now_;
    Viewpoint first_view_;
    std::set<std::string> warned_keys_;
    DVec3 pivot_{0.0};
    bool rides_camera_ = false;  // of the scene, which may be animated
};

}  // namespace lambent::cli
