#pragma once

#include <list>
#include <set>

#include "graph/frame_graph.h"
#include "render/base/readback.h"
#include "runtime/viewer/pacer.h"
#include "scene/patch.h"
#include "work/view_image.h"
#include "work/worker.h"

namespace lambent {
class DeviceRenderer;
}

namespace lambent::editor {

struct ViewRequest {
    Size size;
    // With none, it is the scene's own picture: from its camera, with its UI, at any fixed resolution.
    std::optional<Viewpoint> viewpoint;
    std::optional<ViewMode> mode;
    bool plays = false;  // it is drawn as the player would
    double time = 0.0;   // that passes in the picture, but not in the scene

    bool operator==(const ViewRequest& other) const;
};

// What is laid over the picture.
struct Guides {
    bool has_grid = false;
    std::shared_ptr<const std::set<Entity>> outlined;  // null for none

    bool operator==(const Guides&) const = default;
};

struct ViewPicture {
    SharedViewImage picture;
    Viewpoint viewpoint;
    std::optional<FrameStats> stats;  // of a frame that was finished
};

// Draws a copy of the edited scene, on whichever one thread calls it.
class ViewDrawer {
public:
    // With no device of the window's to share, it opens its own.
    ViewDrawer(RendererOptions options, std::unique_ptr<gpu::Device> shared);
    ~ViewDrawer();

    // Before each of the others.
    void prepare(const std::optional<Patch>& patch, const ViewRequest& request, const Guides& guides);
    // One sample, as small as it must be to come quickly.
    ViewPicture draw_quickly();
    // What `lambent render` would draw. Between samples it shows what it has, and asks whether to go on.
    ViewPicture refine(const std::function<void(ViewPicture, float done)>& show, const std::function<bool()>& stops);
    // The last picture, under other guides.
    ViewPicture redraw_guides();
    Pick pick(const Vec2& pixel);

private:
    // For passes of the editor's own, at some share of the request's size.
    RenderOptions suit_to_marks(Size size);
    void draw_marks(Size size);
    ViewPicture compose();

    RendererOptions options_;
    bool shares_device_;
    std::unique_ptr<DeviceRenderer> renderer_;
    Scene scene_;
    Settings settings_;  // the scene's, as the request has them
    std::vector<Entity> hidden_canvases_;
    ViewRequest request_;
    Guides guides_;
    Viewpoint viewpoint_;
    Pacer pacer_;
    bool has_changed_ = true;  // since the last still began
    bool is_new_ = true;       // it does not follow on from the last frame
    Kept<gpu::Image> picture_;
    Kept<gpu::Image> marks_;
    std::list<Kept<gpu::Image>> composed_;  // each serves again once the window has let go of it
    Readback readback_;
};

}  // namespace lambent::editor
