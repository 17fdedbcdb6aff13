#pragma once

#include <mutex>

#include "core/files.h"
#include "lambent/font.h"
#include "lambent/image.h"

// NOLINTBEGIN(readability-identifier-naming): the libraries name these
struct FT_FaceRec_;
struct FT_LibraryRec_;
struct hb_font_t;
// NOLINTEND(readability-identifier-naming)

namespace lambent {

// How much of each pixel a glyph covers.
struct GlyphImage {
    Pixels<std::uint8_t> coverage;
    glm::ivec2 corner{0};  // its top left, from the pen on the baseline; +Y is down
};

// Any thread may use it.
class Font {
public:
    explicit Font(Bytes file);

    // In ems.
    float ascent = 0.0f;
    float descent = 0.0f;  // below the baseline
    float line_gap = 0.0f;

    bool has(char32_t character) const;
    // It measures in 1 / units_per_em of an em.
    hb_font_t* shaper() const { return shaper_.get(); }
    static constexpr int units_per_em = 1 << 14;
    // At that many pixels to the em, with the pen a fraction of a pixel to the right. A damaged glyph is empty.
    GlyphImage draw(std::uint32_t glyph, float em, float shift) const;

private:
    Bytes file_;
    // A library of its own, because FreeType's may not open faces on two threads at once.
    std::shared_ptr<FT_LibraryRec_> library_;
    std::shared_ptr<FT_FaceRec_> face_;
    std::shared_ptr<hb_font_t> shaper_;
    mutable std::mutex drawing_;
};

const std::shared_ptr<const Font>& built_in_font();

}  // namespace lambent
