#pragma once

#include "lambent/input.h"
#include "lambent/ui.h"

namespace lambent {

// Offers each event to the UI, and leaves the rest to the game.
class Controls {
public:
    std::vector<UiEvent> take(Scene& scene, Size size, std::span<const InputEvent> events);

    const Input& left_to_game() const { return left_; }
    // The scene asks for that, and neither the user nor a text field has taken the cursor back.
    bool holds_cursor(const Scene& scene) const {
        return scene.settings.window.locks_cursor && !has_escaped_ && !is_typing_;
    }

private:
    std::optional<UiInput> for_ui(const InputEvent& event, bool has_pointer) const;

    Input all_;
    Input left_;
    bool has_escaped_ = false;
    bool is_typing_ = false;
};

}  // namespace lambent
