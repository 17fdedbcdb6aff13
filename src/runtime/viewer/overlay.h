#pragma once

#include "lambent/scene.h"

namespace lambent {

// What the viewer writes over the picture: a line at the foot, and the list of keys. It is a canvas in the scene.
class ViewerOverlay {
public:
    bool shows_help = false;
    bool is_hidden = false;
    std::string message;  // empty is the hint of how to get help

    // Brings the scene's canvas up to date, and adds one if it has none of ours. The scale is the display's.
    void apply(Scene& scene, Size window, float scale);
    // For when the scene is another.
    void forget_scene() { canvas_ = {}; }

private:
    void build(Scene& scene);

    Entity canvas_;
    Entity help_;
    Entity line_;
};

}  // namespace lambent
