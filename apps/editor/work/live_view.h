#pragma once

#include "document/journal.h"
#include "work/view_drawer.h"

namespace lambent::editor {

// Keeps a picture up with the scene, on a thread of its own, so that no panel ever waits for a frame. A change is drawn
// quickly, and once all is at rest it is refined.
class LiveView {
public:
    LiveView(Mailbox& mailbox, const RendererOptions& options, std::unique_ptr<gpu::Device> shared)
        : mailbox_(mailbox), drawer_(options, std::move(shared)), worker_(mailbox) {}

    // In each frame in which it is shown.
    void want(const ViewRequest& request, const Guides& guides = {});
    // Nothing is drawn for picking but this once.
    void pick(const Vec2& pixel, std::function<void(const Pick&)> take);
    // At the end of each frame: starts what is next. It refines nothing while the user holds something. Gives the
    // milliseconds after which it wants another call, if it has no reply to wait for.
    std::optional<double> go_on(Journal& journal, bool is_held);
    bool is_busy() const { return worker_.is_busy(); }

    struct Shown {
        SharedViewImage picture;
        Viewpoint viewpoint;
        FrameStats stats;
        std::string fault;
        float refined = 0.0f;    // the share of the samples
        double answer_ms = 0.0;  // from the last change to its first picture
    };
    const Shown& shown() const { return shown_; }

private:
    void start(Journal& journal, std::function<Reply()> job);
    void show(const ViewPicture& result);
    void start_quick(Journal& journal);
    void start_still(Journal& journal);

    Mailbox& mailbox_;
    ViewRequest request_;
    Guides guides_;
    bool is_wanted_ = false;
    std::deque<std::pair<Vec2, std::function<void(const Pick&)>>> picks_;

    // What the picture that is shown, or under way, is of.
    ViewRequest drawn_request_;
    Guides drawn_guides_;
    std::uint64_t drawn_revision_ = 0;
    bool is_refined_ = false;
    std::optional<double> changed_ms_;  // since when it has been behind
    double answered_ms_ = 0.0;
    Shown shown_;

    std::atomic<bool> interrupts_ = false;
    ViewDrawer drawer_;
    Worker worker_;
};

}  // namespace lambent::editor
