#include "render/frame/tiling.h"

#include "core/math.h"

namespace lambent {
namespace {

constexpr std::uint32_t fade = 64;
constexpr std::uint32_t filter_reach = 64;
constexpr std::uint32_t grid = 16;  // of the coarsest images that follow a view's pixels

}  // namespace

std::vector<Piece> pieces_of(const LensView& picture, const gpu::Rect& area, float scale) {
    std::vector<Piece> pieces;
    const std::vector<View> views = views_for(picture, area);
    for (const View& view : views) {
        Piece piece{picture, area, view, view.size, false, pieces.size(), views.size()};
        const glm::uvec2 drawn(ceil(scale * Vec2(view.size.width, view.size.height)));
        piece.view.size = {drawn.x, drawn.y};
        pieces.push_back(piece);
    }
    return pieces;
}

std::uint32_t Tiling::rounded_side(std::uint32_t wanted) {
    return grid * divide_up(std::max(wanted, fade), grid);
}

Tiling::Tiling(Size picture, std::uint32_t side, float blur) : size_(picture) {
    if (side == 0) {
        tiles_ = {{{}, picture}};
        return;
    }
    guard_ = filter_reach + grid * divide_up(static_cast<std::uint32_t>(blur), grid);
    const glm::uvec2 end(picture.width, picture.height);
    const std::uint32_t margin = guard_ + fade / 2;
    for (std::uint32_t y = 0; y < end.y; y += side) {
        for (std::uint32_t x = 0; x < end.x; x += side) {
            const glm::uvec2 low = max(glm::uvec2(x, y), margin) - margin;
            const glm::uvec2 size = min(glm::uvec2(x, y) + side + margin, end) - low;
            tiles_.push_back({low, {size.x, size.y}});
        }
    }
}

template <class Pixel>
void Tiling::paste(std::span<const Pixel> tile, const gpu::Rect& area, Pixels<Pixel>& picture) const {
    if (picture.size != size_) picture = Pixels<Pixel>(size_);
    // Along one axis. Later tiles cover the far margin.
    const auto weight = [&](std::uint32_t place, std::uint32_t corner) {
        const float inside = static_cast<float>(place) + 0.5f - static_cast<float>(guard_);
        return corner == 0 ? 1.0f : std::clamp(inside / fade, 0.0f, 1.0f);
    };
    constexpr float rounding = std::is_integral_v<typename Pixel::value_type> ? 0.5f : 0.0f;
    for (std::uint32_t y = 0; y < area.size.height; ++y) {
        for (std::uint32_t x = 0; x < area.size.width; ++x) {
            const float share = weight(x, area.corner.x) * weight(y, area.corner.y);
            const Pixel& own = tile[std::size_t{y} * area.size.width + x];
            Pixel& pixel = picture.at(area.corner.x + x, area.corner.y + y);
            pixel = share == 1.0f ? own : Pixel(mix(Vec4(pixel), Vec4(own), share) + rounding);
        }
    }
}

template void Tiling::paste(std::span<const Rgba8>, const gpu::Rect&, Pixels<Rgba8>&) const;
template void Tiling::paste(std::span<const Vec4>, const gpu::Rect&, HdrImage&) const;
template void Tiling::paste(std::span<const glm::u16vec4>, const gpu::Rect&, PqImage&) const;

}  // namespace lambent
