#ifndef LAMBENT_BASE_MATH_GLSL
#define LAMBENT_BASE_MATH_GLSL

#include "render/base/shared.h"

const float pi = 3.14159265;
const float brightest = 60000.0;  // a half float holds it
const float endless = 1e30;       // as a distance

// With no subgroup operations, each invocation is a subgroup of one. A ray generation shader may have none either.
#if defined(LACKS_SUBGROUPS) || defined(RAYS_PIPELINE)
#define subgroupBroadcastFirst(x) (x)
#define subgroupOr(x) (x)
#define subgroupAdd(x) (x)
#define subgroupMax(x) (x)
#define subgroupExclusiveAdd(x) 0u
#define subgroupElect() true
#define subgroup_id 0u
#else
#define subgroup_id gl_SubgroupID
#endif

#define saturate(x) clamp(x, 0.0, 1.0)

float square(float x) {
    return x * x;
}

float pow5(float x) {
    return square(square(x)) * x;
}

// Of linear Rec. 709 light.
float luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

float max_of(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float min_of(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

bool has(uint bits, uint any_of) {
    return (bits & any_of) != 0;
}

// Rounds down what lies within four million of zero. Adding this leaves the number in the low bits of the float.
// lavapipe converts floats to integers lane by lane, in some twenty times as many instructions.
#define WHOLE(Integer, Real)                                       \
    Integer whole(Real x) {                                        \
        return floatBitsToInt(floor(x) + 12582912.0) - 0x4b400000; \
    }
WHOLE(int, float)
WHOLE(ivec2, vec2)
WHOLE(ivec3, vec3)

// Zero stays zero.
vec3 safe_normalize(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// Carries normals as the inverse transpose does, times the determinant. It exists even where the inverse does not.
mat3 cofactor(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

// With that axis last.
vec3 roll_to(vec3 v, uint axis) {
    return axis == 0 ? v.yzx : axis == 1 ? v.zxy : v;
}

float longest_axis(mat3 m) {
    return sqrt(max_of(vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2]))));
}

// Nine bits for each channel, and an exponent that they share.
uint pack_rgb9e5(vec3 color) {
    color = clamp(color, 0.0, 65000.0);
    const uint exponent = max(floatBitsToUint(1.002 * max_of(color)) >> 23, 111) - 111;
    const uvec3 bits = whole(color * uintBitsToFloat((151 - exponent) << 23) + 0.5);
    return exponent << 27 | bits.b << 18 | bits.g << 9 | bits.r;
}

vec3 unpack_rgb9e5(uint word) {
    return vec3(uvec3(word, word >> 9, word >> 18) & 511u) * uintBitsToFloat(((word >> 27) + 103) << 23);
}

// Jimenez 2014.
float interleaved_gradient(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// The twins of those in core/math.h.
vec3 linear_from_srgb(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec2 fold_octahedron(vec2 point) {
    return (1.0 - abs(point.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(point, vec2(0.0)));
}

vec2 octahedral_from_direction(vec3 direction) {
    const vec2 point = direction.xz / max(dot(abs(direction), vec3(1.0)), 1e-30);
    return direction.y >= 0.0 ? point : fold_octahedron(point);
}

vec3 direction_from_octahedral(vec2 point) {
    const float y = 1.0 - abs(point.x) - abs(point.y);
    const vec2 plane = y >= 0.0 ? point : fold_octahedron(point);
    return normalize(vec3(plane.x, y, plane.y));
}

uint pack_direction(vec3 direction) {
    return packSnorm2x16(octahedral_from_direction(direction));
}

vec3 unpack_direction(uint word) {
    return direction_from_octahedral(unpackSnorm2x16(word));
}

vec4 unpack_color(uvec2 words) {
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}

#endif
