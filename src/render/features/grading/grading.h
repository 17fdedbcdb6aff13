// Colour grading: a vignette, white balance, contrast, saturation and a look-up table, in that order.
#pragma once

#include "lambent/settings.h"
#include "render/base/post/post.h"

namespace lambent {

// A colour table on the device.
struct TableCache {
    Asset<ColorTable> table;
    gpu::ImageView entries;
};

// The region is the share of the whole picture that the image shows. With the default settings it adds no pass.
PostImage add_grading(FrameGraph& graph, const PostImage& image, const Vec4& region, const DisplayTransform& display,
                      TableCache& cache, const GradingSettings& settings);

}  // namespace lambent
