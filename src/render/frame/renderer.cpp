#include "lambent/renderer.h"

#include "core/parallel.h"
#include "core/text.h"
#include "platform/system.h"
#include "render/base/built_in_shaders.h"
#include "render/frame/device_renderer.h"

namespace lambent {

void set_thread_count(int count) {
    if (count < 1) fail("{} threads are too few", count);
    limit_parallelism(count);
    platform::set_variable("LP_NUM_THREADS", std::to_string(count));  // lavapipe's
}

struct Renderer::State : DeviceRenderer {
    using DeviceRenderer::DeviceRenderer;
};

Renderer::Renderer(const RendererOptions& options)
    : state_(std::make_unique<State>(gpu::open_device({options, built_in_shaders()}))) {}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const {
    return state_->info();
}

Frame Renderer::render(Scene& scene, const RenderOptions& options) {
    return state_->render(scene, options);
}

std::function<Frame()> Renderer::start_render(Scene& scene, const RenderOptions& options) {
    Completion complete;
    Frame started = state_->render(scene, options, nullptr, &complete);
    return [complete = std::move(complete), frame = std::move(started)]() mutable {
        if (complete) std::exchange(complete, {})(frame);
        return std::move(frame);
    };
}

std::vector<Frame> Renderer::render_views(Scene& scene, std::span<const Viewpoint> viewpoints, RenderOptions options) {
    options.sequence_length = std::max(options.sequence_length, viewpoints.size());
    std::vector<Frame> frames;
    if (const auto tell = options.on_progress) {
        options.on_progress = [&, tell](float done) {
            tell((static_cast<float>(frames.size()) + done) / static_cast<float>(viewpoints.size()));
        };
    }
    std::function<Frame()> finish_last;
    for (const Viewpoint& viewpoint : viewpoints) {
        options.viewpoint = viewpoint;
        std::function<Frame()> finish = start_render(scene, options);
        options.cut = false;
        if (finish_last) frames.back() = finish_last();
        frames.emplace_back();
        finish_last = std::move(finish);
    }
    if (finish_last) frames.back() = finish_last();
    return frames;
}

Pick Renderer::pick(Scene& scene, const Vec2& pixel, const RenderOptions& options) {
    return state_->pick(scene, pixel, options);
}

std::vector<SceneHit> Renderer::cast(Scene& scene, std::span<const SceneRay> rays) {
    return state_->cast(scene, rays);
}

}  // namespace lambent
