// The keyboard, the mouse and the gamepad. docs/player.md lists the names of their buttons and axes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lambent/math.h"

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

// What the events so far add up to. Asking for a name that nothing has is an Error.
class Input {
public:
    bool down(std::string_view button) const;
    // In this frame. Both may be true, and the button up again.
    bool pressed(std::string_view button) const;
    bool released(std::string_view button) const;
    float axis(std::string_view name) const;

    Vec2 pointer{0.0f};
    // These three are of this frame.
    Vec2 motion{0.0f};
    Vec2 wheel{0.0f};
    std::string text;

    void begin_frame();
    void take(const InputEvent& event);

private:
    std::set<std::string, std::less<>> down_, pressed_, released_;
    std::map<std::string, float, std::less<>> axes_;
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
