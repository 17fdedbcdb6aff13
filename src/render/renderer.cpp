#include "lambent/renderer.h"

#include "render/device_renderer.h"
#include "render/shaders.h"

namespace lambent {

struct Renderer::State : DeviceRenderer {
    using DeviceRenderer::DeviceRenderer;
};

Renderer::Renderer(const RendererOptions& options)
    : state_(std::make_unique<State>(gpu::open_device({options.device, options.validate, built_in_shaders()}))) {}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const {
    return state_->info();
}

Frame Renderer::render(Scene& scene, const RenderOptions& options) {
    return state_->render(scene, options);
}

}  // namespace lambent
