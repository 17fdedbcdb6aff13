#include "core/math.h"

namespace lambent {
namespace {

Vec2 fold_octahedron(const Vec2& point) {
    return {std::copysign(1.0f - std::abs(point.y), point.x), std::copysign(1.0f - std::abs(point.x), point.y)};
}

}  // namespace

Bounds Bounds::transformed(const DMat4& matrix) const {
    if (empty()) return {};
    const DVec3 middle(matrix * DVec4(center(), 1.0));
    const DVec3 reach = DMat3(abs(matrix[0]), abs(matrix[1]), abs(matrix[2])) * half_size();
    return {middle - reach, middle + reach};
}

DMat4 Transform::matrix() const {
    const DMat3 axes = mat3_cast(normalize(rotation));
    return {DVec4(axes[0] * scale.x, 0.0), DVec4((axes[1] + shear.x * axes[0]) * scale.y, 0.0),
            DVec4((axes[2] + shear.y * axes[0] + shear.z * axes[1]) * scale.z, 0.0), DVec4(translation, 1.0)};
}

// A QR decomposition. A flattened matrix gets any axis that it lacks, and a mirror a negative scale in z.
Transform Transform::from_matrix(const DMat4& matrix) {
    const DMat3 linear(matrix);
    const DVec3 x = normalize_or(linear[0], normalize_or(cross(linear[1], linear[2]), DVec3(1, 0, 0)));
    const DVec3 z = normalize_or(cross(x, linear[1]), normalize_or(cross(cross(x, linear[2]), x), perpendicular(x)));
    const DMat3 axes(x, cross(z, x), z);
    const DMat3 upper = transpose(axes) * linear;
    const auto ratio = [](double part, double whole) {
        return std::abs(part) > 1e-12 * std::abs(whole) && whole != 0 ? part / whole : 0.0;
    };
    return {
        .translation = matrix[3],
        .rotation = quat_cast(axes),
        .scale = {upper[0][0], upper[1][1], upper[2][2]},
        .shear = {ratio(upper[1][0], upper[1][1]), ratio(upper[2][0], upper[2][2]), ratio(upper[2][1], upper[2][2])}};
}

Transform look_at(const DVec3& eye, const DVec3& target) {
    const DVec3 back = normalize_or(eye - target, DVec3(0, 0, 1));
    const DVec3 right = normalize_or(cross(DVec3(0, 1, 0), back), DVec3(1, 0, 0));
    return {.translation = eye, .rotation = quat_cast(DMat3(right, cross(back, right), back))};
}

Vec2 octahedral_from_direction(const Vec3& direction) {
    const Vec2 point = Vec2(direction.x, direction.z) / dot(abs(direction), Vec3(1.0f));
    return direction.y >= 0.0f ? point : fold_octahedron(point);
}

Vec3 direction_from_octahedral(const Vec2& point) {
    const float y = 1.0f - std::abs(point.x) - std::abs(point.y);
    const Vec2 flat = y >= 0.0f ? point : fold_octahedron(point);
    return normalize(Vec3(flat.x, y, flat.y));
}

Vec2 halton(std::uint32_t index) {
    Vec2 point(0.0f);
    for (const std::uint32_t base : {2u, 3u}) {
        float step = 1.0f;
        for (std::uint32_t rest = index; rest > 0; rest /= base)
            point[static_cast<int>(base) - 2] += (step /= static_cast<float>(base)) * static_cast<float>(rest % base);
    }
    return point;
}

Vec2 hammersley(std::uint32_t index, std::uint32_t count) {
    const float half_step = 0.5f / static_cast<float>(count);
    const float reversed = static_cast<float>(glm::bitfieldReverse(index)) * 0x1p-32f;
    return {static_cast<float>(2 * index + 1) * half_step, glm::fract(reversed + half_step)};
}

}  // namespace lambent
