#include "shell/damage.h"

#include "core/math.h"

namespace lambent::editor {

constexpr std::uint32_t tile_side = 32;

void Damage::begin(Size size) {
    if (std::exchange(size_, size) != size) last_.clear();
    tiles_ = divide_up(size, tile_side);
    hashes_.assign(tiles_.area(), 0);
}

void Damage::add(const Vec4& box, std::uint64_t hash) {
    const glm::uvec4 tiles(clamp(box, Vec4(0.0f), Vec4(size_.width, size_.height, size_.width, size_.height) - 1.0f) /
                           static_cast<float>(tile_side));
    for (std::size_t y = tiles.y; y <= tiles.w; ++y) {
        for (std::size_t x = tiles.x; x <= tiles.z; ++x) {
            std::uint64_t& tile = hashes_[y * tiles_.width + x];
            tile = (tile ^ hash) * 0x100000001b3;  // as FNV-1a does with bytes
        }
    }
}

gpu::Rect Damage::end() {
    glm::uvec2 low(tiles_.width, tiles_.height);
    glm::uvec2 high(0);
    for (std::size_t i = 0; i < hashes_.size(); ++i) {
        if (!last_.empty() && hashes_[i] == last_[i]) continue;
        const glm::uvec2 tile(i % tiles_.width, i / tiles_.width);
        low = min(low, tile);
        high = max(high, tile + 1u);
    }
    std::swap(hashes_, last_);
    if (high.x == 0) return {};
    const glm::uvec2 size = min(high * tile_side, {size_.width, size_.height}) - low * tile_side;
    return {low * tile_side, {size.x, size.y}};
}

}  // namespace lambent::editor
