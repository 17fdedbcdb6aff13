#include "render/features/taa/taa.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/taa/records.h"

namespace lambent {

void Taa::aim(View& view, Size size, ViewMode mode, bool is_camera_cut) {
    const bool is_alike = view.size == view_.size && size == size_ && mode == mode_ &&
                          view.perspective == view_.perspective && dot(view.forward(), view_.forward()) > 0.85f;
    if (is_camera_cut || !is_alike) frames_ = 0;
    size_ = size;
    mode_ = mode;
    view.jitter = frames_ == 0 ? Vec2(0.0f) : halton(frames_) - 0.5f;
    view.past_clip_from_relative.reset();
    if (frames_ > 0)
        view.past_clip_from_relative = translate(view_.record().clip_from_relative, Vec3(view.origin - view_.origin));
}

ImageId Taa::add(FrameGraph& graph, const FrameInfo& frame, const View& view, ImageId light, const GBuffer& gbuffer,
                 const Rectangle& drawn) {
    const auto import = [&](Kept<gpu::Image>& image) {
        return graph.import_target("taa history", image, size_, gpu::Format::rgba16f);
    };
    Images& now = images_[frames_ % 2];
    Images& before = images_[1 - frames_ % 2];
    const ImageId mean = import(now.mean);
    const auto past = [&](Kept<gpu::Image>& image) {
        return frames_ > 0 ? std::optional(import(image)) : std::nullopt;
    };
    const Slots slots{{"light", light, Mode::read, {}},
                      {"depth", gbuffer.depth},
                      {"thin", gbuffer.motion()},
                      {"past", past(before.mean), Mode::read, {}},
                      {"past_notes", past(before.notes)}};

    const shader::View record = view.record();
    const shader::TaaParams params{DMat4(record.past_clip_from_relative) * inverse(DMat4(record.clip_from_relative)),
                                   {size_.width, size_.height},
                                   view.jitter,
                                   frames_ > 0 ? frame.exposure / exposure_ : 0.0f,
                                   frame.light_changes};

    // Where all the neighbours are empty, so is the mean.
    const Vec2 scale = params.size / Vec2(view.size.width, view.size.height);
    const Rectangle reach =
        Rectangle{scale * (drawn.low - 2.0f), scale * (drawn.high + 2.0f)} & Rectangle{{}, params.size};
    RenderTarget target{.colors = {mean, import(now.notes)}, .clears_colors = true};
    if (reach.pixels().size.area() < size_.area() * 7 / 8) {
        graph.add_clear(target);
        target = {.colors = target.colors, .scissor = reach.pixels()};
    }
    add_screen_pass(
        graph,
        {"taa",
         {{"features/taa/resolve.frag"}, {{"has_motion", gbuffer.has_motion}, {"enlarges", size_ != view.size}}},
         slots,
         push_constants(params)},
        target);
    graph.on_commit([this, view, exposure = frame.exposure] {
        view_ = view;
        view_.jitter = {};
        exposure_ = exposure;
        ++frames_;
    });
    return mean;
}

}  // namespace lambent
