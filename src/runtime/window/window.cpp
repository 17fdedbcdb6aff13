// A DeviceRenderer whose pictures go to a swapchain.
#include "lambent/window.h"

#include "core/text.h"
#include "graph/display.h"
#include "render/base/built_in_shaders.h"
#include "render/frame/device_renderer.h"
#include "runtime/window/desktop.h"

namespace lambent {

struct Window::State final : Display {
    explicit State(const WindowOptions& options)
        : desktop(options.size),
          renderer(gpu::open_device(
              {.wanted = options.renderer, .shaders = built_in_shaders(), .window = desktop.native()})) {}
    ~State() override {
        try {
            renderer.device().finish();
        } catch (const Error& error) {
            warn(error.what());
        }
    }

    // The picture is kept, to show again when the desktop loses it, and for Window::picture.
    void add(FrameGraph& graph, ImageId picture) override {
        gpu::ImageDesc desc = graph.desc_of(picture);
        desc.layouts = gpu::bit_of(gpu::Layout::copy_source) | gpu::bit_of(gpu::Layout::copy_target);
        if (!last.resource || last.resource->desc != desc) last = {graph.device.create_image(desc)};
        const ImageId kept = graph.import("last picture", last);
        graph.add_copy("keep picture", gpu::Queue::graphics, {{"source", picture}, {"target", kept, Mode::write}},
                       [=](const PassContext& pass) { pass.commands.copy(pass[picture], pass[kept]); });
        graph.add_present(kept, swapchain);
        graph.on_commit([this] { has_picture = true; });
        has_picture = desktop.is_damaged = false;
    }

    bool interrupts() override {
        using Kind = InputEvent::Kind;
        desktop.gather(0.0);
        const auto is_deliberate = [&](const InputEvent& event) {
            return event.kind == Kind::press || event.kind == Kind::wheel || event.kind == Kind::drop ||
                   event.kind == Kind::look || (event.kind == Kind::move && desktop.is_dragging());
        };
        return was_interrupted = desktop.is_closing() || desktop.size() != swapchain->wanted.size ||
                                 std::ranges::any_of(desktop.events, is_deliberate);
    }

    // Runs a graph that does no more than use the last picture.
    void with_last(const std::function<void(FrameGraph&, ImageId)>& add_passes) {
        FrameGraph graph(renderer.device());
        add_passes(graph, graph.import("last picture", last));
        runner.run(graph);
    }

    DesktopWindow desktop;
    DeviceRenderer renderer;
    GraphRunner runner{renderer.device()};
    Kept<gpu::Image> last;
    std::shared_ptr<gpu::Swapchain> swapchain = renderer.device().create_swapchain();
    bool has_picture = false;
    bool was_interrupted = false;
};

Window::Window(const WindowOptions& options) : state_(std::make_unique<State>(options)) {}

Window::~Window() = default;

const DeviceInfo& Window::device() const {
    return state_->renderer.info();
}

Size Window::size() const {
    return state_->desktop.size();
}

float Window::scale() const {
    return state_->desktop.scale();
}

bool Window::is_closing() const {
    return state_->desktop.is_closing();
}

std::vector<InputEvent> Window::poll(double seconds) {
    State& state = *state_;
    state.desktop.gather(seconds);
    if (std::exchange(state.desktop.is_damaged, false) && state.has_picture && size().area() > 0) {
        state.swapchain->wanted.size = size();
        state.with_last([&](FrameGraph& graph, ImageId last) { graph.add_present(last, state.swapchain); });
    }
    return std::exchange(state.desktop.events, {});
}

void Window::apply(const WindowSettings& settings) {
    state_->desktop.apply(settings);
}

std::optional<FrameStats> Window::draw(Scene& scene, const RenderOptions& options) {
    State& state = *state_;
    if (size().area() == 0 || options.size.area() == 0) return std::nullopt;
    RenderOptions shown = options;
    Settings& settings = shown.settings ? *shown.settings : shown.settings.emplace(scene.settings);
    state.swapchain->wanted = {size(), settings.window.vsync, settings.window.hdr10};
    if (state.swapchain->is_hdr10() != (settings.encoding == Encoding::pq))
        settings.encoding = state.swapchain->is_hdr10() ? Encoding::pq : Encoding::srgb;
    shown.holds_exposure = true;
    shown.output = Output::display;
    shown.channels.clear();
    state.was_interrupted = false;
    Frame frame = state.renderer.render(scene, shown, &state);
    return state.was_interrupted ? std::nullopt : std::optional(std::move(frame.stats));
}

Frame Window::picture() {
    State& state = *state_;
    if (!state.has_picture) throw Error("the window has shown nothing yet");
    Readback readback;
    state.with_last([&](FrameGraph& graph, ImageId last) { readback.add(graph, last); });
    const gpu::ImageDesc& desc = state.last.resource->desc;
    if (desc.format == gpu::Format::rgba8) return {.image = readback.image<Rgba8>(desc.size)};
    return {.pq = readback.image<glm::u16vec4>(desc.size)};
}

}  // namespace lambent
