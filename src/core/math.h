// Small maths that several layers share.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "lambent/math.h"

namespace lambent {

inline constexpr float pi = std::numbers::pi_v<float>;

template <class T>
constexpr T square(T value) {
    return value * value;
}

template <class T>
constexpr T divide_up(T value, T divisor) {
    return (value + divisor - T(1)) / divisor;
}

// The number of squares of that side which cover it, each way.
constexpr Size divide_up(Size size, std::uint32_t side) {
    return {divide_up(size.width, side), divide_up(size.height, side)};
}

// Of the same shape, with no side longer than that.
constexpr Size fitted(Size size, std::uint32_t side) {
    const std::uint64_t longest = std::max({size.width, size.height, side});
    return Size(divide_up(std::uint64_t{size.width} * side, longest),
                divide_up(std::uint64_t{size.height} * side, longest));
}

// For putting sets of flags together.
constexpr std::uint32_t when(bool present, std::uint32_t bits) {
    return present ? bits : 0;
}

template <class Vector>
Vector normalize_or(const Vector& vector, const Vector& fallback) {
    const auto size = length(vector);
    return size > 0 && std::isfinite(size) ? vector / size : fallback;
}

// Some unit vector at a right angle to a unit vector.
template <class Vector>
Vector perpendicular(const Vector& unit) {
    return normalize(cross(std::abs(unit.y) < 0.9 ? Vector(0, 1, 0) : Vector(0, 0, 1), unit));
}

inline float longest_axis(const Mat3& axes) {
    return std::sqrt(std::max({dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])}));
}

inline Bounds grown(const Bounds& box, double margin) {
    return box.empty() ? box : Bounds{box.min - margin, box.max + margin};
}

// A high float and a low one, whose sum has most of a double's precision.
inline std::pair<Vec3, Vec3> split(const DVec3& value) {
    const Vec3 high(value);
    return {high, Vec3(value - DVec3(high))};
}

inline float luminance(const Vec3& linear) {
    return dot(linear, Vec3(0.2126f, 0.7152f, 0.0722f));
}

inline float linear_from_srgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

inline float srgb_from_linear(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1.0f / 2.4f) - 0.055f;
}

// The octahedral map between unit vectors and [-1, 1]^2, with +Y in the middle (Cigolle et al. 2014).
// common/math.glsl has its twin.
Vec2 octahedral_from_direction(const Vec3& direction);
Vec3 direction_from_octahedral(const Vec2& point);

// In bases 2 and 3: however many are taken, they are spread evenly over the unit square.
Vec2 halton(std::uint32_t index);
// Point `index` of `count`, spread evenly over the unit square.
Vec2 hammersley(std::uint32_t index, std::uint32_t count);

}  // namespace lambent
