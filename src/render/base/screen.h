#pragma once

#include "graph/frame_graph.h"

namespace lambent {

struct ScreenPass {
    std::string_view name;
    gpu::PipelineDesc pipeline;  // it names a fragment shader alone
    Slots slots;
    Bytes params;
};

// Shades every pixel of the target, or if that has a depth image, those where nothing has been drawn. On a device
// that prefers compute, one that replaces all its pixels is dispatched, unless it takes derivatives.
void add_screen_pass(FrameGraph& graph, ScreenPass pass, const RenderTarget& target);
// The same, into a new image.
ImageId add_screen_pass(FrameGraph& graph, ScreenPass pass, Size size, gpu::Format format);

// The image times a weight, by default in the most precise format that can be filtered.
ImageId add_scaled_copy(FrameGraph& graph, ImageId image, float weight, std::optional<gpu::Format> format = {});
// Copies an image into one that outlives the frame, which is made to fit.
void add_kept_copy(FrameGraph& graph, ImageId image, Kept<gpu::Image>& kept);
// Blends one image over another of its size.
void add_over(FrameGraph& graph, ImageId image, ImageId target);
// Adds an image times a weight to a sum of them.
void add_to_sum(FrameGraph& graph, ImageId image, float weight, ImageId sum, bool is_first);

}  // namespace lambent
