// Draws in a widget's own space. Quads are cut to their clip on the host, so clipping never splits a draw.
#pragma once

#include "render/raster/quads/glyph_atlas.h"
#include "render/raster/quads/quad_list.h"

namespace lambent {

class Painter {
public:
    Painter(QuadList& quads, GlyphAtlas& glyphs, const Area& target, Encoding encoding)
        : quads_(quads), glyphs_(glyphs), target_(target), encoding_(encoding) {}

    // Returns whether anything of the widget could show.
    bool begin(const PlacedWidget& placed, const Brush& brush);
    // For the rest of this widget.
    void fade(float opacity) { opacity_ *= opacity; }
    void clip_to(const Area& area) { clip_to(*placed_, area); }

    // With a rim, only that deep.
    void box(const Area& area, const Rgba8& color, float radius, std::optional<float> rim = {});
    void stroke(const Vec2& from, const Vec2& to, float width, const Rgba8& color);
    // The UVs are held to the frame.
    void image(const Area& area, const Area& uvs, const Area& frame, const Rgba8& color, std::uint32_t style);
    void text(const TextBlock& block, const Vec2& corner, float em, const Rgba8& color);
    // The length that is a whole number of pixels, at least one, and nearest to this.
    float in_whole_pixels(float length) const;

private:
    using Corners = std::array<Vec2, 4>;

    void clip_to(const PlacedWidget& owner, const Area& area);
    void add(const Corners& corners, const Corners& uvs, const Vec4& frame, const Rgba8& color, std::uint32_t style);

    QuadList& quads_;
    GlyphAtlas& glyphs_;
    Area target_;  // in the picture
    Encoding encoding_;

    const PlacedWidget* placed_ = nullptr;
    Brush brush_;
    float opacity_ = 1.0f;
    Vec2 scale_{1.0f};          // pixels to a unit
    std::vector<Vec3> fences_;  // lines of the picture; what shows is on the positive side of them all
};

}  // namespace lambent
