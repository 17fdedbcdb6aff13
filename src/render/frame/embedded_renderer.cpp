// A DeviceRenderer on a host's device, whose pictures go to the host's images.
#include "gpu/host.h"
#include "lambent/vulkan.h"
#include "render/base/built_in_shaders.h"
#include "render/frame/device_renderer.h"

namespace lambent {
namespace {

class HostDisplay final : public Display {
public:
    explicit HostDisplay(const VulkanTarget& target) : image_(gpu::adopt_image(target)) {}

    void add(FrameGraph& graph, ImageId picture) override {
        // Read as sRGB, the bytes are decoded just as the image will encode them again.
        if (image_.is_srgb && graph.desc_of(picture).format == gpu::Format::rgba8) {
            const ImageId same = graph.create_image("as sRGB", {graph.desc_of(picture).size, gpu::Format::rgba8_srgb});
            graph.add_copy("as sRGB", gpu::Queue::graphics, {{"source", picture}, {"target", same, Mode::write}},
                           [=](const PassContext& pass) { pass.commands.copy(pass[picture], pass[same]); });
            picture = same;
        }
        graph.add_present(picture, image_.screen);
    }
    bool shows_samples() const override { return false; }
    bool interrupts() override { return false; }

private:
    gpu::HostImage image_;
};

}  // namespace

struct EmbeddedRenderer::State : DeviceRenderer {
    using DeviceRenderer::DeviceRenderer;
};

EmbeddedRenderer::EmbeddedRenderer(const VulkanHost& host)
    : state_(std::make_unique<State>(gpu::adopt_device(host, built_in_shaders()))) {}

EmbeddedRenderer::EmbeddedRenderer(EmbeddedRenderer&&) noexcept = default;
EmbeddedRenderer& EmbeddedRenderer::operator=(EmbeddedRenderer&&) noexcept = default;
EmbeddedRenderer::~EmbeddedRenderer() = default;

const DeviceInfo& EmbeddedRenderer::device() const {
    return state_->info();
}

Frame EmbeddedRenderer::render(Scene& scene, const VulkanTarget& target, RenderOptions options) {
    HostDisplay display(target);
    options.size = target.size;
    return state_->render(scene, options, &display);
}

}  // namespace lambent
