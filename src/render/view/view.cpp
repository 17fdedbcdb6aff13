#include "render/view/view.h"

#include "core/math.h"

namespace lambent {

std::pair<double, double> View::depths_of(const Bounds& box) const {
    if (box.empty()) return {1.0, 1.0};
    const DVec3 axis(forward());
    const double middle = dot(box.center() - origin, axis);
    const double reach = dot(box.half_size(), abs(axis));
    return {middle - reach, middle + reach};
}

shader::View View::record() const {
    // Vulkan's clip space has +Y down. Depth is 1 at the near plane, where floats are coarsest, and 0 at the far one.
    const Vec4 depth(forward(), 0.0f);
    const Vec4 one(0.0f, 0.0f, 0.0f, 1.0f);
    const Vec4 w = perspective ? depth : one;
    const Vec4 z = std::isinf(far) ? near * one : (perspective ? near : 1.0f) / (far - near) * (far * one - depth);
    const Vec2 pixels(size.width, size.height);
    const Vec2 shift = 2.0f * jitter / pixels;
    const Vec4 x = Vec4(axes[0] / half_size.x, 0.0f) + shift.x * w;
    const Vec4 y = Vec4(-axes[1] / half_size.y, 0.0f) + shift.y * w;

    const Vec2 spread = perspective ? half_size : Vec2(0.0f);
    const Vec3 right = spread.x * axes[0];
    const Vec3 down = -spread.y * axes[1];
    const auto [high, low] = split(origin);
    return {.clip_from_relative = transpose(Mat4(x, y, z, w)),
            .direction_from_clip = {right, down, forward() - shift.x * right - shift.y * down},
            .origin_high = high,
            .origin_low = low,
            .forward = forward(),
            .perspective = perspective ? 1.0f : 0.0f,
            .size = pixels,
            .pixel_size = pixel_size_at(1.0f),
            .point_size = point_size,
            .texture_bias = texture_bias};
}

std::vector<Vec4> View::planes() const {
    const Vec2 reach = half_size + (1.0f + point_size) * pixel_size_at(1.0f);
    std::vector<Vec4> planes;
    for (const int axis : {0, 1}) {
        for (const Vec3& inwards : {axes[axis], -axes[axis]}) {
            planes.push_back(perspective ? Vec4(normalize(inwards + reach[axis] * forward()), 0.0f)
                                         : Vec4(inwards, reach[axis]));
        }
    }
    planes.emplace_back(forward(), -near);
    if (std::isfinite(far)) planes.emplace_back(-forward(), far);
    return planes;
}

std::array<DVec3, 8> View::corners(float from, float to) const {
    std::array<DVec3, 8> corners{};
    for (int i = 0; i < 8; ++i) {
        const float depth = i & 4 ? to : from;
        corners[i] = DMat3(axes) * DVec3(half_size_at(depth) * Vec2(i & 1 ? 1 : -1, i & 2 ? 1 : -1), -depth);
    }
    return corners;
}

View make_view(const Viewpoint& viewpoint, Size size, const Bounds& bounds) {
    const Camera& camera = viewpoint.camera;
    View view{.origin = viewpoint.pose.translation,
              .axes = Mat3(mat3_cast(normalize(viewpoint.pose.rotation))),
              .perspective = camera.projection == Projection::perspective,
              .near = camera.near,
              .far = camera.far,
              .size = size};
    const float half_height = view.perspective ? std::tan(glm::radians(camera.fov / 2)) : camera.height / 2;
    view.half_size = half_height * Vec2(static_cast<float>(size.width) / static_cast<float>(size.height), 1.0f);

    const auto [least, greatest] = view.depths_of(bounds);
    if (view.perspective) {
        // Reversed depth loses nothing to a near plane that is very near.
        if (view.near == 0.0f)
            view.near = static_cast<float>(std::clamp(std::max(least / 2, greatest * 1e-6), 1e-12, 0.05));
        if (view.far <= view.near) view.far = std::numeric_limits<float>::infinity();
    } else if (view.far <= view.near) {
        view.far = static_cast<float>(1.01 * std::max<double>(greatest, view.near) + half_height);
    }
    return view;
}

}  // namespace lambent
