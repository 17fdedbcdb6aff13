#pragma once

#include "lambent/input.h"
#include "lambent/renderer.h"

namespace lambent {

struct WindowOptions {
    Size size{1280, 720};  // pixels, times the display's scale
    RendererOptions renderer;
};

// A window, with a renderer of its own. Use it on the main thread. With no display, opening one is an Error.
class Window {
public:
    explicit Window(const WindowOptions& options = {});
    ~Window();

    const DeviceInfo& device() const;
    // In pixels. It has no area while it is minimised.
    Size size() const;
    // How much larger than usual the display wants things to be.
    float scale() const;
    // The user has asked for that.
    bool is_closing() const;

    // What happened since the last call. If nothing did, it waits that long for something to.
    std::vector<InputEvent> poll(double seconds = 0.0);
    // Does only what differs from the last call.
    void apply(const WindowSettings& settings);

    // Draws at options.size, and stretches that over the window. A frame in motion is left in flight, so that the
    // device draws it while the host works out the next; its stats lack what the device counts and times. A still
    // shows each sample as it comes, and gives nothing if the user cut it short. A guarded exposure is metered only
    // for the first picture and at a cut.
    std::optional<FrameStats> draw(Scene& scene, const RenderOptions& options);
    // What was drawn last.
    Frame picture();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lambent
