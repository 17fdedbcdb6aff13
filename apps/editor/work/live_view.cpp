#include "work/live_view.h"

#include "core/clock.h"

namespace lambent::editor {

void LiveView::want(const ViewRequest& request, const Guides& guides) {
    request_ = request;
    guides_ = guides;
    is_wanted_ = true;
}

void LiveView::pick(const Vec2& pixel, std::function<void(const Pick&)> take) {
    picks_.emplace_back(pixel, std::move(take));
}

void LiveView::start(Journal& journal, std::function<Reply()> job) {
    interrupts_ = false;
    worker_.run([this, patch = journal.take_unsent(), request = request_, guides = guides_, job = std::move(job)] {
        Reply reply;
        const std::optional<std::string> fault = fault_of([&] {
            drawer_.prepare(patch, request, guides);
            reply = job();
        });
        if (!fault) return reply;
        return Reply([this, fault] {
            shown_.fault = *fault;
            is_refined_ = true;  // it would only fail again
        });
    });
}

void LiveView::show(const ViewPicture& result) {
    if (!result.picture) return;
    shown_.picture = result.picture;
    shown_.viewpoint = result.viewpoint;
    shown_.fault.clear();
    if (result.stats) shown_.stats = *result.stats;
}

void LiveView::start_quick(Journal& journal) {
    drawn_request_ = request_;
    drawn_guides_ = guides_;
    drawn_revision_ = journal.revision();
    is_refined_ = request_.plays;
    shown_.refined = 0.0f;
    start(journal, [this, since = std::exchange(changed_ms_, {})]() -> Reply {
        return [this, since, result = drawer_.draw_quickly()] {
            show(result);
            answered_ms_ = now_ms();
            if (since) shown_.answer_ms = answered_ms_ - *since;
        };
    });
}

void LiveView::start_still(Journal& journal) {
    start(journal, [this]() -> Reply {
        const auto show_part = [this](const ViewPicture& part, float done) {
            mailbox_.post([=, this] {
                show(part);
                shown_.refined = done;
            });
        };
        return [this, result = drawer_.refine(show_part, [this] { return interrupts_ || worker_.is_stopping(); })] {
            show(result);
            is_refined_ = result.stats && result.stats->shaders_building == 0;
            if (is_refined_) shown_.refined = 1.0f;
        };
    });
}

std::optional<double> LiveView::go_on(Journal& journal, bool is_held) {
    constexpr double rest_ms = 150.0;
    const bool is_wanted = std::exchange(is_wanted_, false);
    const bool is_behind = is_wanted && (request_ != drawn_request_ || journal.revision() != drawn_revision_);
    if (is_behind && !changed_ms_) changed_ms_ = now_ms();
    if (!is_wanted || is_behind || guides_ != drawn_guides_ || !picks_.empty()) interrupts_ = true;
    if (is_busy() || !is_wanted) return std::nullopt;

    if (!picks_.empty()) {
        start(journal, [this, asked = std::move(picks_.front())]() -> Reply {
            return [take = asked.second, found = drawer_.pick(asked.first)] { take(found); };
        });
        picks_.pop_front();
    } else if (is_behind) {
        start_quick(journal);
    } else if (std::exchange(drawn_guides_, guides_) != guides_) {
        start(journal, [this]() -> Reply { return [this, result = drawer_.redraw_guides()] { show(result); }; });
    } else if (!is_refined_) {
        const double wait = answered_ms_ + (is_held ? 4.0 : 1.0) * rest_ms - now_ms();
        if (wait > 0.0) return wait;
        shown_.stats.shaders_building > 0 ? start_quick(journal) : start_still(journal);
    }
    return std::nullopt;
}

}  // namespace lambent::editor
