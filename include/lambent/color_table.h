#pragma once

#include <filesystem>
#include <vector>

#include "lambent/asset.h"
#include "lambent/math.h"

namespace lambent {

// A colour look-up table (LUT), from encoded colours to encoded colours. Each of its two stages may be empty.
struct ColorTable {
    struct Stage {
        int size = 0;           // entries along each axis; at least 2, or 0 if the stage is empty
        Vec3 domain_min{0.0f};  // the input that the first entry is for
        Vec3 domain_max{1.0f};  // and the last
        std::vector<Vec3> entries;
    };

    Stage curves;  // one for each channel, applied first
    Stage cube;    // size^3 entries; red changes fastest, and blue slowest
};

// Reads a .cube file, as Adobe's programs and DaVinci Resolve write it.
Asset<ColorTable> load_color_table(const std::filesystem::path& file);

}  // namespace lambent
