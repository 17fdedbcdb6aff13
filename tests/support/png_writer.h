#pragma once

#include "core/files.h"
#include "lambent/image.h"

namespace lambent::test {

// A PNG in any of its forms. The default is a single row of 8-bit RGBA.
struct Png {
    enum Kind { grey = 0, rgb = 2, indexed = 3, grey_alpha = 4, rgba = 6 };

    Kind kind = rgba;
    int bits = 8;
    std::uint32_t height = 1;
    std::vector<std::uint16_t> samples;  // of each channel of each pixel
    std::vector<Rgba8> palette;
    std::optional<std::uint16_t> clear_grey;
    double gamma = 0.0;  // 0 writes no such chunk
    bool interlaced = false;

    Bytes bytes() const;
};

}  // namespace lambent::test
