// Three soft boxes in a grey cove, placed for a camera at about (+x, +y, +z). None is in that camera's view.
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

HdrImage paint_studio() {
    const SoftBox boxes[] = {
        {direction_at(-12, 30), {0.9f, 0.7f}, 4.6f},   // the key, to the camera's left
        {direction_at(105, 18), {0.45f, 0.9f}, 3.2f},  // the fill, to its right
        {direction_at(225, 62), {1.0f, 0.4f}, 2.4f},   // the rim, high behind the subject
    };
    return paint_panorama(128, [&](const Vec3& direction) {
        float radiance = glm::mix(0.16f, 0.40f, glm::smoothstep(-1.0f, 0.6f, direction.y));
        for (const SoftBox& box : boxes) radiance += box.radiance_along(direction);
        return Vec3(radiance);
    });
}

}  // namespace

const Asset<HdrImage>& studio_sky() {
    static const Asset<HdrImage> sky = make_asset(paint_studio());
    return sky;
}

}  // namespace lambent
