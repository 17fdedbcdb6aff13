// The glyphs that have been drawn, at each size, in one image that grows.
#pragma once

#include <map>

#include "gpu/device.h"
#include "scene/2d/layout.h"

namespace lambent {

struct GlyphQuad {
    Area box;  // in ems, as its block is
    Area texels;
};

class GlyphAtlas {
public:
    // Starts afresh, if it has grown large and most of it has fallen out of use.
    void begin_frame();

    // For text that is that many pixels to the em. If it is upright, and its corner's place in the picture is given,
    // texels fall exactly on pixels. Texels stay where they are until the next frame.
    std::vector<GlyphQuad> place(const TextBlock& text, float em, std::optional<Vec2> corner);
    // With all that has been placed so far.
    const gpu::ImageView& image(gpu::Device& device);

private:
    struct Key {
        std::shared_ptr<const Font> font;
        std::uint32_t glyph = 0;
        float em = 0.0f;
        float shift = 0.0f;

        auto operator<=>(const Key&) const = default;
    };
    struct Entry {
        Area texels;
        Vec2 corner{0.0f};        // from the pen
        std::uint64_t frame = 0;  // that used it last
    };
    // A row of glyphs of much the same height.
    struct Shelf {
        glm::uvec2 next{0};
        std::uint32_t height = 0;
    };

    const Entry& entry_for(const Key& key);
    std::optional<glm::uvec2> allocate(Size size);
    bool grow();

    std::map<Key, Entry> entries_;
    std::vector<Shelf> shelves_;
    Image texels_{{1, 1}};
    std::optional<gpu::ImageView> image_;  // none if it is out of date
    std::uint64_t frame_ = 1;
    std::size_t used_ = 0;  // entries, in this frame
};

}  // namespace lambent
