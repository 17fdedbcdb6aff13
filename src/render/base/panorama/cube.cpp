#include "render/base/panorama/cube.h"

#include "core/math.h"
#include "render/base/panorama/paint.h"

namespace lambent {
namespace {

// A square of an image.
struct Face {
    const HdrImage* image = nullptr;
    glm::ivec2 corner{0};
    bool is_upside_down = false;
};

struct Layout {
    glm::uvec2 cells;
    std::array<glm::ivec2, 6> places;
};

constexpr Layout layouts[] = {{{4, 3}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}},
                              {{3, 4}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}}},
                              {{6, 1}, {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}}},
                              {{1, 6}, {{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}}}};

Vec3 look_into(const std::array<Face, 6>& faces, int side, const Vec3& direction) {
    const Vec3 size = abs(direction);
    const int index = size.x >= std::max(size.y, size.z) ? (direction.x < 0.0f)
                      : size.y >= size.z                 ? 2 + (direction.y < 0.0f)
                                                         : 4 + (direction.z > 0.0f);
    const Face& face = faces[index];
    const Vec3 seen = direction * axes_of_cube_face(index);
    const Vec2 clip = Vec2(-seen.x, seen.y) / (face.is_upside_down ? -seen.z : seen.z);
    const Vec2 texel =
        clamp(0.5f * (clip + 1.0f) * static_cast<float>(side) - 0.5f, 0.0f, static_cast<float>(side - 1));
    const glm::ivec2 low = face.corner + glm::ivec2(texel);
    const glm::ivec2 high = min(low + 1, face.corner + side - 1);
    const Vec2 share = fract(texel);
    const auto row = [&](int y) { return mix(face.image->at(low.x, y), face.image->at(high.x, y), share.x); };
    return mix(row(low.y), row(high.y), share.y);
}

std::shared_ptr<const HdrImage> unwrap(const std::array<Face, 6>& faces, int side) {
    const auto height = static_cast<std::uint32_t>(std::clamp(2 * side, 64, 4096));
    return std::make_shared<const HdrImage>(
        paint_panorama(height, [&](const Vec3& direction) { return look_into(faces, side, direction); }));
}

}  // namespace

Mat3 axes_of_cube_face(int face) {
    constexpr Vec3 forwards[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 1}};
    const Vec3 forward = forwards[face];
    const Vec3 up = forward.y == 0.0f ? Vec3(0, 1, 0) : Vec3(0, 0, forward.y);
    return {cross(forward, up), up, -forward};
}

std::shared_ptr<const HdrImage> panorama_of(const Asset<HdrImage>& image, const CubeFaces& faces) {
    std::array<Face, 6> squares;
    if (!faces.empty()) {
        for (int i = 0; i < 6; ++i) squares[i] = {faces[i].data.get()};
        return unwrap(squares, static_cast<int>(faces[0]->size.width));
    }
    for (const auto& [cells, places] : layouts) {
        const std::uint32_t side = image ? image->size.width / cells.x : 0;
        if (side == 0 || image->size != Size{side * cells.x, side * cells.y}) continue;
        // In an upright cross the back face hangs from the bottom one.
        for (int i = 0; i < 6; ++i)
            squares[i] = {image.data.get(), static_cast<int>(side) * places[i], cells.x == 3 && i == 5};
        return unwrap(squares, static_cast<int>(side));
    }
    return image.data;
}

}  // namespace lambent
