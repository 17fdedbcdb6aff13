#include "assets/text/shaping.h"

#include <hb.h>

#include <algorithm>
#include <ranges>

namespace lambent {
namespace {

using Buffer = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;

std::span<const hb_glyph_info_t> contents_of(const Buffer& buffer) {
    return {hb_buffer_get_glyph_infos(buffer.get(), nullptr), hb_buffer_get_length(buffer.get())};
}

// Neighbours that agree in this are shaped together.
struct Style {
    std::uint32_t font = 0;
    hb_script_t script = HB_SCRIPT_COMMON;
    int level = 0;

    bool operator==(const Style&) const = default;
};

enum class Direction { neutral, number, left_to_right, right_to_left };

hb_script_t script_of(char32_t code) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

// Marks and joiners belong to the character before them.
bool is_attached(char32_t code) {
    const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
                                                              category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK);
}

Direction direction_of(char32_t code) {
    if (hb_unicode_general_category(hb_unicode_funcs_get_default(), code) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER)
        return Direction::number;
    const hb_script_t script = script_of(code);
    if (script == HB_SCRIPT_COMMON) return Direction::neutral;
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? Direction::right_to_left
                                                                          : Direction::left_to_right;
}

// The implicit rules of UAX #9, for text with no directional controls. Returns the paragraph's own direction.
Direction resolve_levels(std::span<const CodePoint> characters, std::span<Style> styles) {
    using enum Direction;
    std::vector<Direction> directions(characters.size());
    for (std::size_t i = 0; i < characters.size(); ++i) {
        const char32_t code = characters[i].code;
        directions[i] = i > 0 && is_attached(code) ? directions[i - 1] : direction_of(code);
        // W4: one separator does not split a number.
        if (i > 1 && directions[i] == number && directions[i - 2] == number &&
            std::u32string_view(U".,:/").contains(characters[i - 1].code))
            directions[i - 1] = number;
    }
    const auto first = std::ranges::find_if(directions, [](Direction direction) { return direction > number; });
    const Direction own = first == directions.end() ? left_to_right : *first;
    const auto level_of = [&](Direction direction) {
        return direction == right_to_left ? 1 : own == direction ? 0 : 2;
    };

    // W7 and N1: to the neutrals around it, a number counts as the letter before it does.
    Direction before = own;
    std::size_t open = 0;
    for (std::size_t i = 0; i <= characters.size(); ++i) {
        const Direction here = i < characters.size() ? directions[i] : own;
        if (here == neutral) continue;
        const Direction after = here == number ? before : here;
        for (; open < i; ++open) styles[open].level = level_of(before == after ? after : own);
        if (i < characters.size())
            styles[open++].level = here == number && before == right_to_left ? 2 : level_of(after);
        before = after;
    }
    return own;
}

void choose_fonts(const ShapedText& shaped, std::span<const CodePoint> characters, std::span<Style> styles) {
    for (std::size_t i = 0; i < characters.size(); ++i) {
        const char32_t code = characters[i].code;
        const auto found = std::ranges::find_if(shaped.fonts, [&](const auto& font) { return font->has(code); });
        styles[i].font = found == shaped.fonts.end() ? 0 : found - shaped.fonts.begin();
        styles[i].script = script_of(code);
        if (i == 0) continue;
        if (styles[i].script == HB_SCRIPT_COMMON) styles[i].script = styles[i - 1].script;
        if (is_attached(code) && (found == shaped.fonts.end() || shaped.fonts[styles[i - 1].font]->has(code)))
            styles[i].font = styles[i - 1].font;
    }
}

Paragraph shape_paragraph(const ShapedText& shaped, std::span<const CodePoint> characters) {
    std::vector<Style> styles(characters.size());
    choose_fonts(shaped, characters, styles);
    Paragraph paragraph{.right_to_left = resolve_levels(characters, styles) == Direction::right_to_left};

    std::vector<hb_codepoint_t> codes;
    codes.reserve(characters.size());
    for (const CodePoint& character : characters) codes.push_back(character.code == '\t' ? ' ' : character.code);
    const Buffer buffer(hb_buffer_create(), hb_buffer_destroy);
    for (const auto run : std::views::chunk_by(styles, std::equal_to())) {
        const Style& style = run.front();
        hb_buffer_clear_contents(buffer.get());
        hb_buffer_add_codepoints(buffer.get(), codes.data(), std::ssize(codes), &style - styles.data(),
                                 std::ssize(run));
        hb_buffer_set_script(buffer.get(), style.script);
        hb_buffer_set_direction(buffer.get(), style.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_shape(shaped.fonts[style.font]->shaper(), buffer.get(), nullptr, 0);
        if (style.level % 2) hb_buffer_reverse(buffer.get());

        const hb_glyph_position_t* place = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        for (const hb_glyph_info_t& glyph : contents_of(buffer)) {
            const Vec3 ems = Vec3(place->x_offset, -place->y_offset, place->x_advance) / float{Font::units_per_em};
            paragraph.glyphs.push_back(
                {glyph.codepoint, style.font, characters[glyph.cluster], ems.z, ems, style.level});
            ++place;
        }
    }
    return paragraph;
}

}  // namespace

std::vector<CodePoint> decode_utf8(std::string_view text) {
    const Buffer buffer(hb_buffer_create(), hb_buffer_destroy);
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size follows
    hb_buffer_add_utf8(buffer.get(), text.data(), std::ssize(text), 0, std::ssize(text));
    std::vector<CodePoint> characters;
    for (const hb_glyph_info_t& info : contents_of(buffer)) characters.push_back({info.codepoint, info.cluster});
    return characters;
}

ShapedText shape_text(std::string_view text, std::span<const Asset<Font>> fonts) {
    ShapedText shaped;
    for (const Asset<Font>& font : fonts) {
        if (font) shaped.fonts.push_back(font.data);
    }
    shaped.fonts.push_back(built_in_font());
    std::vector<CodePoint> characters = decode_utf8(text);
    std::erase_if(characters, [](const CodePoint& character) { return character.code == '\r'; });
    for (auto first = characters.begin();; ++first) {
        const auto last = std::ranges::find(first, characters.end(), U'\n', &CodePoint::code);
        shaped.paragraphs.push_back(shape_paragraph(shaped, {std::exchange(first, last), last}));
        if (last == characters.end()) return shaped;
    }
}

}  // namespace lambent
