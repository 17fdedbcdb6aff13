#include "assets/text/font.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <hb.h>

#include "assets/text/built_in_font.h"
#include "core/text.h"

namespace lambent {

Font::Font(Bytes file) : file_(std::move(file)) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library)) fail("FreeType did not start");
    library_ = {library, FT_Done_FreeType};
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library, file_.data(), std::ssize(file_), 0, &face))
        fail("it is not a TrueType or OpenType font, or it is damaged");
    face_ = {face, FT_Done_Face};
    if (!FT_IS_SCALABLE(face) || face->units_per_EM == 0) fail("the font has no outlines");

    const std::shared_ptr<hb_blob_t> blob(hb_blob_create(reinterpret_cast<const char*>(file_.data()), file_.size(),
                                                         HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                                          hb_blob_destroy);
    const std::shared_ptr<hb_face_t> tables(hb_face_create(blob.get(), 0), hb_face_destroy);
    if (hb_face_get_glyph_count(tables.get()) == 0) fail("the font is not TrueType or OpenType; convert it to one");
    shaper_ = {hb_font_create(tables.get()), hb_font_destroy};
    hb_font_set_scale(shaper(), units_per_em, units_per_em);
    hb_font_make_immutable(shaper());

    hb_font_extents_t extents{};
    hb_font_get_extents_for_direction(shaper(), HB_DIRECTION_LTR, &extents);
    ascent = static_cast<float>(extents.ascender) / units_per_em;
    descent = static_cast<float>(-extents.descender) / units_per_em;
    line_gap = static_cast<float>(extents.line_gap) / units_per_em;
}

bool Font::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper(), character, &glyph);
}

// Light hinting moves outlines only up and down, so the advances that HarfBuzz gave still hold.
GlyphImage Font::draw(std::uint32_t glyph, float em, float shift) const {
    const std::scoped_lock lock(drawing_);
    FT_GlyphSlot slot = face_->glyph;
    if (FT_Set_Char_Size(face_.get(), 0, std::lround(64.0f * em), 72, 72) ||
        FT_Load_Glyph(face_.get(), glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE ||
        static_cast<float>(std::max(slot->metrics.width, slot->metrics.height)) > 64.0f * (8.0f * em + 2.0f))
        return {};
    FT_Outline_Translate(&slot->outline, std::lround(64.0f * shift), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL)) return {};

    const FT_Bitmap& bitmap = slot->bitmap;
    GlyphImage image{Pixels<std::uint8_t>({bitmap.width, bitmap.rows}), {slot->bitmap_left, -slot->bitmap_top}};
    for (std::ptrdiff_t y = 0; y < bitmap.rows && bitmap.width > 0; ++y)
        std::copy_n(bitmap.buffer + y * bitmap.pitch, bitmap.width, &image.coverage.at(0, y));
    return image;
}

const std::shared_ptr<const Font>& built_in_font() {
    static const auto font = std::make_shared<const Font>(Bytes(std::from_range, bytes_of(built_in_font_file())));
    return font;
}

Asset<Font> load_font(const std::filesystem::path& file) {
    return within(file.string(), [&] { return Asset<Font>{std::make_shared<const Font>(read_file(file)), file}; });
}

}  // namespace lambent
