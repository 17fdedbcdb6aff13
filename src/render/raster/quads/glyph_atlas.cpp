#include "render/raster/quads/glyph_atlas.h"

#include "core/math.h"
#include "core/text.h"
#include "gpu/upload.h"

namespace lambent {
namespace {

constexpr std::uint32_t first_side = 256;
constexpr std::uint32_t large_side = 1024;
constexpr std::uint32_t last_side = 4096;
constexpr float largest_em = 512.0f;  // pixels; larger text is scaled up
constexpr Rgba8 clear(255, 255, 255, 0);

float in_quarters(float value) {
    return std::round(4.0f * value) / 4.0f;
}

}  // namespace

void GlyphAtlas::begin_frame() {
    if (texels_.size.width >= large_side && 2 * used_ < entries_.size()) *this = {};
    used_ = 0;
    ++frame_;
}

bool GlyphAtlas::grow() {
    if (texels_.size.width >= last_side) return false;
    const std::uint32_t side = std::max(2 * texels_.size.width, first_side);
    const Image before = std::exchange(texels_, Image({side, side}, clear));
    for (std::uint32_t y = 0; y < before.size.height; ++y)
        std::copy_n(&before.at(0, y), before.size.width, &texels_.at(0, y));
    return true;
}

std::optional<glm::uvec2> GlyphAtlas::allocate(Size size) {
    const std::uint32_t height = divide_up(size.height, 4u) * 4;
    do {
        for (Shelf& shelf : shelves_) {
            if (shelf.height >= height && 2 * shelf.height <= 3 * height &&
                shelf.next.x + size.width <= texels_.size.width)
                return std::exchange(shelf.next, shelf.next + glm::uvec2(size.width, 0));
        }
        const std::uint32_t top = shelves_.empty() ? 0 : shelves_.back().next.y + shelves_.back().height;
        if (top + height <= texels_.size.height && size.width <= texels_.size.width) {
            shelves_.push_back({{size.width, top}, height});
            return glm::uvec2(0, top);
        }
    } while (grow());
    return std::nullopt;
}

// Each glyph has a clear texel around it, for filtering to fade into.
const GlyphAtlas::Entry& GlyphAtlas::entry_for(const Key& key) {
    const auto [found, is_new] = entries_.try_emplace(key);
    Entry& entry = found->second;
    used_ += std::exchange(entry.frame, frame_) != frame_;
    if (!is_new) return entry;

    const auto [coverage, corner] = key.font->draw(key.glyph, key.em, key.shift);
    const auto [width, height] = coverage.size;
    if (coverage.pixels.empty()) return entry;
    const std::optional<glm::uvec2> place = allocate({width + 2, height + 2});
    if (!place) {
        warn("the glyph atlas is full, so some text is left out");
        return entry;
    }
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) texels_.at(place->x + 1 + x, place->y + 1 + y).a = coverage.at(x, y);
    }
    image_.reset();
    return entry = {{*place, Vec2(width + 2, height + 2)}, corner - 1, frame_};
}

std::vector<GlyphQuad> GlyphAtlas::place(const TextBlock& text, float em, std::optional<Vec2> corner) {
    std::vector<GlyphQuad> quads;
    if (!(em >= 0.5f)) return quads;
    if (em > largest_em) corner.reset();
    // Text that turns or recedes has few sizes, so that it does not ask for new glyphs with every move.
    const float drawn_em =
        corner ? in_quarters(em) : std::clamp(std::exp2(std::ceil(2.0f * std::log2(em)) / 2.0f), 2.0f, largest_em);
    for (const auto& [shape, pen] : text.glyphs) {
        Vec2 origin = pen + shape.offset;
        Key key{text.fonts[shape.font], shape.index, drawn_em};
        if (corner) {
            const Vec2 pixel = *corner + em * origin;
            // Large text has no need of fractions of a pixel.
            const float x = em < 40.0f ? in_quarters(pixel.x) : std::round(pixel.x);
            key.shift = x - std::floor(x);
            origin = (Vec2(std::floor(x), std::floor(pixel.y + 0.5f)) - *corner) / em;
        }
        const Entry& entry = entry_for(key);
        if (entry.texels.size.x == 0.0f) continue;
        const float texel = 1.0f / (corner ? em : drawn_em);
        const Area box{origin + texel * entry.corner, texel * entry.texels.size};
        quads.push_back(corner ? GlyphQuad{box.inset(texel), entry.texels.inset(1.0f)} : GlyphQuad{box, entry.texels});
    }
    return quads;
}

const gpu::ImageView& GlyphAtlas::image(gpu::Device& device) {
    if (!image_) image_ = upload_image(device, texels_, gpu::Format::rgba8);
    return *image_;
}

}  // namespace lambent
