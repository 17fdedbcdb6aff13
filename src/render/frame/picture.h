// Draws a job's picture, piece by piece and sample by sample.
#pragma once

#include "graph/display.h"
#include "render/frame/job.h"

namespace lambent {

// Thrown to draw a picture again, with more room for the faces behind its CSG cuts.
struct CsgShortage {
    int tile_size = 0;  // to use; 0 if the SceneMemory has been given more layers instead
};

// Waits for the device, and puts the picture and the device's counts in the Frame.
using Completion = std::function<void(Frame&)>;

struct PictureTarget {
    Display* display = nullptr;  // it takes the picture in the Frame's place
    std::span<LayerPicture* const> scene_layers;
    bool warns_if_empty = false;
    Completion* later = nullptr;  // if given, it may receive what is left to do while the last frame is in flight
};

void draw_picture(Job& job, const PictureTarget& target);

}  // namespace lambent
