// From UTF-8 to glyphs, before they are broken into lines.
#pragma once

#include "assets/text/font.h"

namespace lambent {

struct CodePoint {
    char32_t code = 0;
    std::uint32_t byte = 0;  // at which it starts
};

// What is not valid UTF-8 becomes U+FFFD.
std::vector<CodePoint> decode_utf8(std::string_view text);

// Lengths are in ems, with +Y down.
struct ShapedGlyph {
    std::uint32_t index = 0;  // in its font
    std::uint32_t font = 0;
    CodePoint first;  // of its cluster
    float advance = 0.0f;
    Vec2 offset{0.0f};
    int level = 0;  // of embedding: an odd one runs from right to left
};

struct Paragraph {
    std::vector<ShapedGlyph> glyphs;  // in the order of reading
    bool right_to_left = false;
};

struct ShapedText {
    std::vector<std::shared_ptr<const Font>> fonts;
    std::vector<Paragraph> paragraphs;
};

// Each character takes the first of the fonts that has it, and at last the built-in one.
ShapedText shape_text(std::string_view text, std::span<const Asset<Font>> fonts);

}  // namespace lambent
