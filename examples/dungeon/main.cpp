// Paints the dungeon's atlas and its normal map: `dungeon examples/dungeon`. Each frame is a colour and a height.
#include <cstdio>

#include "lambent/lambent.h"

using namespace lambent;

namespace {

constexpr int side = 16;  // of a frame
constexpr int columns = 8;

struct Texel {
    Vec3 color{0.0f};
    float height = 0.0f;
    bool is_solid = true;
};

const Texel nothing{.is_solid = false};

float noise(int x, int y, int seed) {
    std::uint32_t bits = x * 374761393u + y * 668265263u + seed * 2246822519u;
    bits = (bits ^ bits >> 13) * 1274126177u;
    return static_cast<float>(bits >> 8) * 0x1p-24f;
}

// Courses of stones, with every other one shifted by half a stone.
Texel masonry(int x, int y, glm::ivec2 stone, const Vec3& color, int seed) {
    const int course = y / stone.y;
    x = (x + course % 2 * stone.x / 2) % side;
    if (x % stone.x == 0 || y % stone.y == 0) return {0.6f * color};
    return {color * (0.82f + 0.25f * noise(x / stone.x, course, seed) + 0.08f * noise(x, y, seed)),
            1.0f + 0.35f * noise(y, x, seed)};
}

Texel crate(int x, int y) {
    const int edge = std::min({x, y, side - 1 - x, side - 1 - y});
    if (edge == 0) return nothing;
    if (edge < 3 || std::abs(x - y) < 2) return {Vec3(176, 124, 70) * (0.9f + 0.1f * noise(x, y, 1)), 2.0f};
    return {Vec3(128, 86, 48) * (x % 3 ? 1.0f : 0.7f), x % 3 ? 1.0f : 0.5f};
}

Texel ball(const Vec2& offset, float radius, const Vec3& color) {
    return length(offset) < radius ? Texel{color, std::sqrt(radius * radius - dot(offset, offset))} : nothing;
}

Texel flame(const Vec2& offset, float phase) {
    if (offset.y > 2.0f) return std::abs(offset.x) < 1.0f ? Texel{{70, 48, 34}} : nothing;
    const float rise = (2.0f - offset.y) / 9.0f;
    const float heat = 3.6f * std::sqrt(rise) * (1.0f - rise) + 0.9f -
                       std::abs(offset.x - 1.3f * rise * std::sin(phase + 5.0f * rise));
    return heat < 0.0f || rise > 0.95f ? nothing : Texel{heat > 1.2f ? Vec3(255, 240, 170) : Vec3(255, 140, 40)};
}

Texel knight(const Vec2& offset, float phase) {
    const Vec2 head = offset - Vec2(0.0f, -3.5f + std::round(0.6f * std::sin(phase)));
    if (length(head) < 3.6f)
        return ball(head, 3.7f, std::abs(head.y) < 0.6f && head.x > -1.0f ? Vec3(24) : Vec3(205, 212, 228));
    if (offset.y > 5.0f) return std::abs(std::abs(offset.x) - 2.0f) < 1.0f ? Texel{{90, 70, 56}, 1.0f} : nothing;
    return ball(offset - Vec2(0, 2), 4.6f, offset.y == 2.5f ? Vec3(230, 190, 80) : Vec3(190, 50, 56));
}

Texel texel_of(int frame, int x, int y) {
    x = (x + side) % side;
    y = (y + side) % side;
    const Vec2 offset = Vec2(x, y) - 7.5f;
    const float phase = 1.57f * static_cast<float>(frame % 4);
    if (frame < 3) return masonry(x, y, {8, 8}, frame == 2 ? Vec3(138, 150, 128) : Vec3(150, 146, 142), frame);
    if (frame == 3) return {Vec3(66, 62, 76) * (0.9f + 0.2f * noise(x / 2, y / 2, 3)), 0.3f * noise(x, y, 3)};
    if (frame == 4) return masonry(x, y, {8, 4}, {170, 130, 112}, frame);
    if (frame == 5) return crate(x, y);
    if (frame == 6) return ball(offset, 6.5f, {190, 184, 176});
    if (frame == 7)
        return std::abs(offset.x) + 0.6f * std::abs(offset.y) < 4.2f
                   ? Texel{offset.x < 0 ? Vec3(190, 240, 255) : Vec3(90, 170, 255)}
                   : nothing;
    return frame < 12 ? flame(offset, phase) : knight(offset, phase);
}

}  // namespace

int main(int count, char** words) try {
    if (count != 2) throw Error("usage: dungeon FOLDER");
    Image colors({columns * side, 2 * side});
    Image normals = colors;
    for (int i = 0; i < std::ssize(colors.pixels); ++i) {
        const int x = i % side;
        const int y = i / (columns * side) % side;
        const int frame = i / side % columns + i / (columns * side * side) * columns;
        const auto height = [&](int right, int down) { return texel_of(frame, x + right, y + down).height; };
        const Texel texel = texel_of(frame, x, y);
        colors.pixels[i] = Rgba8(min(texel.color, 255.0f), texel.is_solid ? 255 : 0);
        normals.pixels[i] = Rgba8(
            127.5f * normalize(Vec3(height(-1, 0) - height(1, 0), height(0, 1) - height(0, -1), 2)) + 127.9f, 255);
    }
    save_image(colors, std::filesystem::path(words[1]) / "atlas.png");
    save_image(normals, std::filesystem::path(words[1]) / "normals.png");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
