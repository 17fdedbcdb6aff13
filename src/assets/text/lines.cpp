#include "assets/text/lines.h"

#include <algorithm>
#include <ranges>

namespace lambent {
namespace {

using Glyphs = std::span<const ShapedGlyph>;

bool is_space(char32_t code) {
    return std::u32string_view(U" \t\u200b\u3000").contains(code);
}

bool is_ideograph(char32_t code) {
    return (code >= 0x2e80 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) ||
           (code >= 0xff00 && code <= 0xff60) || (code >= 0x20000 && code <= 0x3ffff);
}

bool may_break_between(char32_t before, char32_t after) {
    constexpr std::u32string_view dashes = U"-\u2010\u2013\u2014";
    constexpr std::u32string_view closers = U"\u3001\u3002\u300d\u300f\u30fc\uff01\uff09\uff0c\uff1a\uff1f";
    if (is_space(after) || closers.contains(after)) return false;
    return is_space(before) || (dashes.contains(before) && (after < '0' || after > '9')) || is_ideograph(before) ||
           is_ideograph(after);
}

// At least one cluster. Spaces may hang over the end.
std::size_t count_fitting(Glyphs glyphs, float width) {
    std::size_t last_break = 0;
    std::size_t last_cluster = 0;
    float used = 0.0f;
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        if (i > 0 && glyphs[i].first.byte != glyphs[i - 1].first.byte) {
            last_cluster = i;
            if (may_break_between(glyphs[i - 1].first.code, glyphs[i].first.code)) last_break = i;
        }
        used += glyphs[i].advance;
        // A block that is given its own width back must not break, whatever was rounded on the way.
        if (used > width + 1e-3f && last_cluster > 0 && !is_space(glyphs[i].first.code))
            return last_break > 0 ? last_break : last_cluster;
    }
    return glyphs.size();
}

// Rule L2 of UAX #9.
std::vector<ShapedGlyph> in_visual_order(Glyphs line) {
    std::vector glyphs(std::from_range, line);
    for (const int level : {2, 1}) {
        const auto together = [&](const ShapedGlyph& a, const ShapedGlyph& b) {
            return std::min(a.level, b.level) >= level;
        };
        for (const auto run : std::views::chunk_by(glyphs, together)) std::ranges::reverse(run);
    }
    return glyphs;
}

}  // namespace

float TextBlock::caret_at(std::size_t byte) const {
    if (glyphs.empty()) return 0.0f;
    // It stands at the start of the next cluster, or else at the end of the last.
    const PlacedGlyph& nearest = *std::ranges::min_element(glyphs, {}, [&](const PlacedGlyph& glyph) {
        const std::size_t own = glyph.shape.first.byte;
        return std::pair(own < byte, own < byte ? byte - own : own - byte);
    });
    const bool is_at_right = (nearest.shape.first.byte < byte) != (nearest.shape.level % 2 == 1);
    return nearest.pen.x + (is_at_right ? nearest.shape.advance : 0.0f);
}

TextBlock break_lines(const ShapedText& text, const LineRules& rules) {
    const Font& font = *text.fonts.front();
    TextBlock block{text.fonts};
    float baseline = font.ascent;
    for (const Paragraph& paragraph : text.paragraphs) {
        Glyphs rest = paragraph.glyphs;
        do {
            Glyphs line = rest.first(count_fitting(rest, rules.wrap_width));
            rest = rest.subspan(line.size());
            while (!rest.empty() && !line.empty() && is_space(line.back().first.code))
                line = line.first(line.size() - 1);

            float width = 0.0f;
            for (const ShapedGlyph& glyph : line) width += glyph.advance;
            float x = rules.align.value_or(paragraph.right_to_left ? 1.0f : 0.0f) * (rules.align_width - width);
            for (const ShapedGlyph& glyph : in_visual_order(line))
                block.glyphs.push_back({glyph, {std::exchange(x, x + glyph.advance), baseline}});
            block.size = {std::max(block.size.x, width), baseline + font.descent};
            baseline += rules.spacing * (font.ascent + font.descent + font.line_gap);
        } while (!rest.empty());
    }
    return block;
}

}  // namespace lambent
