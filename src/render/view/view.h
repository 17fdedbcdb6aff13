#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "lambent/renderer.h"
#include "render/scene/records.h"

namespace lambent {

// A camera or a shadow map, as passes see it. Depths are metres along its axis.
struct View {
    DVec3 origin{0.0};
    Mat3 axes{1.0f};  // right, up and back
    bool perspective = true;
    Vec2 half_size{1.0f};  // metres; under perspective, at a depth of one metre
    float near = 0.0f;
    float far = 0.0f;  // may be infinite under perspective
    Size size;
    Vec2 jitter{0.0f};        // pixels
    float point_size = 1.0f;  // pixels
    float texture_bias = 0.0f;

    Vec3 forward() const { return -axes[2]; }
    Vec2 half_size_at(float depth) const { return perspective ? depth * half_size : half_size; }
    float pixel_size_at(float depth) const { return 2.0f * half_size_at(depth).y / static_cast<float>(size.height); }
    // The least and the greatest depth in a box.
    std::pair<double, double> depths_of(const Bounds& box) const;

    // The rest is in relative space.
    shader::View record() const;
    // They face inwards, and leave room for any jitter and for points.
    std::vector<Vec4> planes() const;
    // Of the part between two depths. An index's bits choose right, up and far.
    std::array<DVec3, 8> corners(float from, float to) const;
};

// Clip planes that the camera leaves open are fitted to the bounds.
View make_view(const Viewpoint& viewpoint, Size size, const Bounds& bounds);

inline bool touches(std::span<const Vec4> planes, const Vec3& center, float radius) {
    return std::ranges::all_of(planes, [&](const Vec4& plane) { return dot(plane, Vec4(center, 1.0f)) >= -radius; });
}

}  // namespace lambent
