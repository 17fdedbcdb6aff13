// From a picture's light to its pixels.
#pragma once

#include "lambent/renderer.h"
#include "render/base/post/post.h"

namespace lambent {

struct Presentation {
    Size size;
    Output output = Output::display;
    Tonemap tonemap = Tonemap::neutral;
    Encoding encoding = Encoding::srgb;
    Hdr10Settings hdr10;
    BackgroundSettings background;
    FixedResolutionSettings scaling;
    bool is_16_bit = false;
};

// Linear, with white at 1.
Vec3 color_of(const BackgroundSettings& background, Encoding encoding);

// Where light of one size goes in a picture of another: its corner, and its size, in pixels.
std::pair<Vec2, Vec2> placement_of(Size drawn, Size picture, const FixedResolutionSettings& scaling);

// Scales to the size, lays the background under, and for a display tone-maps and encodes. The overlay goes over it just
// before the encoding.
ImageId add_presentation(FrameGraph& graph, const PostImage& image, std::optional<ImageId> overlay,
                         const Presentation& settings);

}  // namespace lambent
