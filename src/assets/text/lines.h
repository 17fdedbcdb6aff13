// Shaped text, broken into lines and aligned.
#pragma once

#include <optional>

#include "assets/text/shaping.h"

namespace lambent {

struct PlacedGlyph {
    ShapedGlyph shape;
    Vec2 pen{0.0f};  // on the baseline
};

// Lengths are in ems, from its top left corner.
struct TextBlock {
    std::vector<std::shared_ptr<const Font>> fonts;
    std::vector<PlacedGlyph> glyphs;  // each line's from left to right
    Vec2 size{0.0f};                  // that the lines take up, wherever they are aligned

    // In a block of one line: how far right a caret before that byte of the text stands.
    float caret_at(std::size_t byte) const;
};

struct LineRules {
    float wrap_width = std::numeric_limits<float>::infinity();
    float align_width = 0.0f;
    std::optional<float> align;  // from 0 at the left to 1; the default is where each paragraph starts
    float spacing = 1.0f;
};

// Lines break after spaces and dashes, and beside ideographs. Only a word too long for a line is split.
TextBlock break_lines(const ShapedText& text, const LineRules& rules);

}  // namespace lambent
