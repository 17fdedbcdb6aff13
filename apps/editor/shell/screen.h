#pragma once

#include "gpu/device.h"
#include "lambent/input.h"
#include "lambent/settings.h"
#include "widgets/gui.h"
#include "work/view_image.h"
#include "work/worker.h"

namespace lambent::editor {

// The window, with Dear ImGui in it. It has a device of its own, which draws just what changed since the last frame.
class Screen {
public:
    Screen(Size size, const RendererOptions& options);
    ~Screen();

    // Waits at most that long for something to happen, and gives what the user did.
    std::vector<InputEvent> begin_frame(double seconds);
    // Returns whether the frame changed anything, or took any input.
    bool end_frame();

    void paint(const Picture& picture, const Area& area);
    void paint(const SharedViewImage& picture, const Area& area);
    // For the thread that draws the viewport. Null for a CPU: it has one queue, and the panels would wait behind the
    // viewport's long frames.
    std::unique_ptr<gpu::Device> share_device() const;
    void apply(const WindowSettings& settings);
    // Whether the user has asked to close it since the last call.
    bool take_closing();
    void hide();
    // Of the last frame that changed anything.
    double frame_ms() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lambent::editor
