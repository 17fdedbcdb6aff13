// Turns the faces that a probe has captured into what shading reads, on the device.
#pragma once

#include "graph/frame_graph.h"
#include "render/base/panorama/prefilter.h"

namespace lambent {

// The target has all six, three to a row.
void add_face(FrameGraph& graph, ImageId light, int face, float gain, ImageId faces);
// Fills an image of the layout's size with RGB9E5 texels, as words.
void add_capture_filter(FrameGraph& graph, ImageId faces, const SkyLayout& layout, ImageId atlas);

}  // namespace lambent
