// Soft boxes over a cove, placed for a camera at about (+x, +y, +z). The cove is the same all round, and the boxes hang
// above what a level camera sees, so a turntable shows none of them.
#include "render/features/sky/studio.h"

#include "render/base/panorama/paint.h"

namespace lambent {
namespace {

// The azimuth turns from +Z to +X. Both are in degrees.
Vec3 direction_at(float azimuth, float elevation) {
    const Vec2 angles = glm::radians(Vec2(azimuth, elevation));
    return {std::sin(angles.x) * std::cos(angles.y), std::sin(angles.y), std::cos(angles.x) * std::cos(angles.y)};
}

// A glowing rectangle that faces the origin from a distance of 1.
class SoftBox {
public:
    SoftBox(const Vec3& direction, const Vec2& size, float radiance) : half_size_(0.5f * size), radiance_(radiance) {
        const Vec3 across = perpendicular(direction);
        box_from_world_ = transpose(Mat3(across, cross(direction, across), direction));
    }

    float radiance_along(const Vec3& direction) const {
        const Vec3 ray = box_from_world_ * direction;
        if (ray.z <= 0.0f) return 0.0f;
        constexpr float feather = 0.06f;
        const Vec2 inside = smoothstep(-feather, feather, half_size_ - abs(Vec2(ray) / ray.z));
        return radiance_ * inside.x * inside.y;
    }

private:
    Mat3 box_from_world_;
    Vec2 half_size_;
    float radiance_;
};

struct Set {
    std::vector<SoftBox> boxes;
    // The cove's radiance straight down, at the horizon, and straight up. A camera that looks down a little sees the
    // backdrop run from the second to the first.
    Vec3 floor;
    Vec3 horizon;
    Vec3 ceiling;
};

Set set_of(Studio studio) {
    if (studio == Studio::bright) {
        return {{{direction_at(-14, 48), {1.1f, 0.8f}, 2.6f}, {direction_at(110, 45), {0.7f, 0.7f}, 1.2f}},
                Vec3(0.86f),
                Vec3(0.7f),
                Vec3(0.42f)};
    }
    if (studio == Studio::dark) {
        return {{{direction_at(-25, 44), {0.6f, 0.6f}, 9.0f},
                 {direction_at(150, 46), {0.2f, 0.8f}, 12.0f},
                 {direction_at(262, 46), {0.2f, 0.8f}, 8.0f}},
                Vec3(0.075f),
                Vec3(0.012f),
                Vec3(0.03f)};
    }
    return {{{direction_at(-16, 41), {0.9f, 0.7f}, 5.3f},   // the key, to the camera's left
             {direction_at(100, 42), {0.55f, 0.7f}, 1.5f},  // the fill, to its right
             {direction_at(185, 50), {0.9f, 0.3f}, 3.6f}},  // the rim, high behind the subject
            {0.40f, 0.42f, 0.46f},
            {0.17f, 0.19f, 0.23f},
            {0.23f, 0.21f, 0.17f}};
}

}  // namespace

HdrImage paint_studio(Studio studio) {
    const Set set = set_of(studio);
    return paint_panorama(128, [&](const Vec3& direction) {
        Vec3 radiance = mix(set.floor, set.horizon, glm::smoothstep(-0.75f, 0.15f, direction.y));
        radiance = mix(radiance, set.ceiling, glm::smoothstep(0.3f, 0.7f, direction.y));
        for (const SoftBox& box : set.boxes) radiance += box.radiance_along(direction);
        return radiance;
    });
}

}  // namespace lambent
