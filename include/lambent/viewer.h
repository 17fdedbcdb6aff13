#pragma once

#include "lambent/window.h"

namespace lambent {

struct ViewerOptions {
    std::filesystem::path file;          // that the scene came from, and is loaded from again when it changes
    std::function<Scene()> load;         // does that, in place of load_scene
    std::optional<Viewpoint> viewpoint;  // to start from
    bool plays = false;                  // time runs from the start
    std::optional<std::size_t> frames;   // it ends after that many
};

// Lets the user look around a scene until the window is closed. docs/player.md has the keys.
void view(Scene scene, Window& window, const ViewerOptions& options = {});

}  // namespace lambent
