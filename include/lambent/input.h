// The keyboard, the mouse and the gamepad. docs/player.md lists the names of their buttons and axes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lambent/settings.h"

namespace lambent {

struct InputEvent {
    enum class Kind {
        press,
        repeat,  // of a key that is held
        release,
        move,   // of the pointer, to the value: pixels from the picture's top left
        look,   // the mouse moved by the value while the cursor was locked
        wheel,  // notches; positive is to the left, or up
        axis,   // of the gamepad, now at value.x
        text,
        drop,  // of a file on the window
    };

    Kind kind = Kind::press;
    std::string name;  // of the button or the axis; or the text, or the file
    Vec2 value{0.0f};

    bool operator==(const InputEvent&) const = default;
};

// What the events so far add up to. A name is an action's, or else a button's or an axis's; any other is an Error.
class Input {
public:
    bool down(std::string_view button) const;
    // In this frame. Both may be true, and the button up again.
    bool pressed(std::string_view button) const;
    bool released(std::string_view button) const;
    float axis(std::string_view name) const;

    std::vector<Action> actions;
    Vec2 pointer{0.0f};
    // These three are of this frame.
    Vec2 motion{0.0f};
    Vec2 wheel{0.0f};
    std::string text;

    void begin_frame();
    void take(const InputEvent& event);

private:
    using Buttons = std::set<std::string, std::less<>>;
    using Axes = std::map<std::string, float, std::less<>>;

    const Action* action_named(std::string_view name) const;
    // From 0 to 1: of the one that is pushed the furthest.
    static float strength_of(const std::vector<std::string>& inputs, const Buttons& buttons, const Axes& axes);

    Buttons down_, pressed_, released_, down_before_;
    Axes axes_, axes_before_;
    bool knows_pointer_ = false;
};

// The input of a run whose frames are all of one length.
struct Recording {
    std::optional<Size> size;  // of the picture that the pointer moved over
    double fps = 60.0;
    std::size_t length = 0;  // frames
    std::map<std::size_t, std::vector<InputEvent>> events;

    std::vector<InputEvent> at(std::size_t frame) const;
};

Recording load_recording(const std::filesystem::path& file);
void save_recording(const Recording& recording, const std::filesystem::path& file);

}  // namespace lambent
