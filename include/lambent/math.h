// glTF's conventions hold throughout: metres, right-handed, +Y up, cameras and lights face -Z.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace lambent {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;
using Quat = glm::quat;
using DVec3 = glm::dvec3;
using DVec4 = glm::dvec4;
using DMat3 = glm::dmat3;
using DMat4 = glm::dmat4;
using DQuat = glm::dquat;

struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    std::size_t area() const { return std::size_t{width} * height; }
    bool operator==(const Size&) const = default;
};

// An axis-aligned box, empty until something is added.
struct Bounds {
    DVec3 min{std::numeric_limits<double>::infinity()};
    DVec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return !(min.x <= max.x); }
    DVec3 center() const { return 0.5 * (min + max); }
    DVec3 half_size() const { return 0.5 * (max - min); }
    double radius() const { return length(half_size()); }
    DVec3 corner(int index) const { return mix(min, max, glm::bvec3(index & 1, index & 2, index & 4)); }

    void add(const DVec3& point) { add(Bounds{point, point}); }
    void add(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    Bounds transformed(const DMat4& matrix) const;
};

// Places an entity in its parent: scale, then shear, then rotation, then translation.
struct Transform {
    DVec3 translation{0.0};
    DQuat rotation{1.0, 0.0, 0.0, 0.0};
    DVec3 scale{1.0};
    DVec3 shear{0.0};  // x by y, x by z, y by z; with it any affine matrix fits

    DMat4 matrix() const;
    static Transform from_matrix(const DMat4& matrix);
};

// Stands at the eye and turns -Z to the target, with +Y up.
Transform look_at(const DVec3& eye, const DVec3& target);

}  // namespace lambent

// windows.h defines near and far as nothing, and a Camera has fields of those names. Its own headers use NEAR and FAR.
#if defined(_WIN32) && defined(near)
#undef near
#undef far
#undef NEAR
#undef FAR
#define NEAR
#define FAR
#endif
