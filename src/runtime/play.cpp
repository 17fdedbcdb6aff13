// A game by the clock.
#include <utility>
#include "core/clock.h"
#include "lambent/game.h"

namespace lambent {
namespace {

constexpr double longest_frame = 0.25;  // seconds: past this the game slows down, rather than leap
constexpr double reload_interval_ms = 250.0;

class Player {
public:
    Player(Game& game, Window& window, const PlayOptions& options) : game_(game), window_(window), options_(options) {
        recording_.size = window.size();
        if (options.replay) recording_.fps = options.replay->fps;
    }

    Recording run() {
        while (!is_over()) {
            const bool is_minimised = window_.size().area() == 0;
            const bool is_early = has_fixed_frames() && unplayed_ * recording_.fps < 1.0;
            take(window_.poll(is_minimised ? longest_frame : is_early ? 0.001 : 0.0));
            const double now = now_ms();
            const double seconds = std::min(0.001 * (now - std::exchange(last_ms_, now)), longest_frame);
            if (is_minimised) continue;
            if (now > reloaded_ms_ + reload_interval_ms) {
                game_.reload();
                reloaded_ms_ = now;
            }
            has_fixed_frames() ? play_fixed_frames(seconds) : step(seconds, true);
        }
        return std::move(recording_);
    }

private:
    bool is_over() const {
        return game_.exit_status() || window_.is_closing() || recording_.length >= options_.frames.value_or(~0uz);
    }
    bool is_replaying() const { return options_.replay && recording_.length < options_.replay->length; }
    bool has_fixed_frames() const { return options_.records || is_replaying(); }

    void take(const std::vector<InputEvent>& events) {
        bool& is_full = game_.scene().settings.window.full_screen;
        for (const InputEvent& event : events) is_full ^= event == InputEvent{InputEvent::Kind::press, "f11"};
        if (!is_replaying()) events_.append_range(events);
    }

    // As many as are due. Only the last is drawn.
    void play_fixed_frames(double seconds) {
        const double frame = 1.0 / recording_.fps;
        unplayed_ += seconds;
        while (unplayed_ >= frame && !is_over()) {
            unplayed_ -= frame;
            step(frame, unplayed_ < frame || recording_.length + 1 == options_.frames);
        }
    }

    void step(double seconds, bool draws) {
        if (options_.replay && is_replaying()) events_ = options_.replay->at(recording_.length);
        if (options_.records && !events_.empty()) recording_.events[recording_.length] = events_;
        if (const Size size = window_.size(); !draws && size.area() > 0) {
            game_.step(seconds, events_, size);
        } else {
            game_.step(seconds, events_, window_);
        }
        events_.clear();
        ++recording_.length;
    }

    Game& game_;
    Window& window_;
    const PlayOptions& options_;
    Recording recording_;
    std::vector<InputEvent> events_;  // for the next step
    double unplayed_ = 0.0;           // seconds
    double last_ms_ = now_ms();
    double reloaded_ms_ = 0.0;
};

}  // namespace

Recording play(Game& game, Window& window, const PlayOptions& options) {
    return Player(game, window, options).run();
}

}  // namespace lambent
