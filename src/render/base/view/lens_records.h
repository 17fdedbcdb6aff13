// From pixels to directions, which have x to the right, y down and z ahead. A pinhole follows OpenCV's model: its plane
// lies at a depth of one metre.
#ifndef LAMBENT_BASE_VIEW_LENS_RECORDS_H
#define LAMBENT_BASE_VIEW_LENS_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint lens_pinhole = 0;
const uint lens_equirectangular = 1;
const uint lens_fisheye = 2;

struct Lens {
    vec2 focal;      // pixels; of a panorama, for each radian
    vec2 principal;  // from the picture's corner
    vec3 radial;     // k1 to k3
    vec3 rational;   // k4 to k6
    vec2 tangential;
    uint distorts;
    uint kind;
    float widest_angle;  // of a fisheye, in radians from its axis
};

SHARED_FUNCTION vec2 distorted(Lens lens, vec2 p) {
    const float r2 = dot(p, p);
    const vec3 powers = r2 * vec3(1.0f, r2, r2 * r2);
    const vec2 t = vec2(lens.tangential.y, lens.tangential.x);
    return p * ((1.0f + dot(lens.radial, powers)) / (1.0f + dot(lens.rational, powers)) + 2.0f * dot(t, p)) + r2 * t;
}

SHARED_FUNCTION vec2 pixel_through(Lens lens, vec2 point) {
    return lens.focal * (lens.distorts != 0 ? distorted(lens, point) : point) + lens.principal;
}

// The point of the plane that a pixel shows, by Newton's method, and then how much the lens enlarges it. That is 0 if
// the model folds back before it reaches the pixel, as fits often do in the corners.
SHARED_FUNCTION vec3 point_behind(Lens lens, vec2 pixel) {
    const vec2 goal = (pixel - lens.principal) / lens.focal;
    if (lens.distorts == 0) return vec3(goal, 1.0f);
    const float h = 1.0f / 512.0f;
    const float widest = 8.0f;  // 83 degrees from the axis
    vec2 point = 0.5f * goal;
    vec2 miss = goal;
    float scale = 0.0f;
    for (int i = 0; i < 12; ++i) {
        const vec2 here = distorted(lens, point);
        const vec2 dx = (distorted(lens, point + vec2(h, 0.0f)) - here) / h;
        const vec2 dy = (distorted(lens, point + vec2(0.0f, h)) - here) / h;
        const float area = dx.x * dy.y - dx.y * dy.x;
        if (!(area > 0.0f && dx.x + dy.y > 0.0f)) return vec3(0.0f);
        miss = goal - here;
        point += vec2(dy.y * miss.x - dy.x * miss.y, dx.x * miss.y - dx.y * miss.x) / area;
        scale = length(dx) > length(dy) ? length(dx) : length(dy);
    }
    return length(miss * lens.focal) < 0.02f && length(point) < widest ? vec3(point, scale) : vec3(0.0f);
}

// What a pixel shows, or zero if that is nothing. A pinhole's is one metre deep, and a panorama's one metre long.
SHARED_FUNCTION vec3 direction_behind(Lens lens, vec2 pixel) {
    if (lens.kind == lens_pinhole) {
        const vec3 point = point_behind(lens, pixel);
        return point.z == 0.0f ? vec3(0.0f) : vec3(point.x, point.y, 1.0f);
    }
    const vec2 place = (pixel - lens.principal) / lens.focal;
    const vec2 angles = lens.kind == lens_fisheye ? vec2(length(place) + 1e-12f) : place;
    const vec2 sines = sin(angles);
    const vec2 cosines = cos(angles);
    if (lens.kind == lens_equirectangular) return vec3(sines.x * cosines.y, sines.y, cosines.x * cosines.y);
    return angles.x <= lens.widest_angle ? vec3(place * (sines.x / angles.x), cosines.x) : vec3(0.0f);
}

// Where a point of the camera's own space is seen. Behind a pinhole, it is taken to lie just before it.
SHARED_FUNCTION vec2 pixel_seeing(Lens lens, vec3 point, bool has_perspective) {
    const vec2 across = vec2(point.x, point.y);
    if (lens.kind == lens_equirectangular) {
        const float level = length(vec2(point.x, point.z));
        return lens.principal + lens.focal * atan(vec2(point.x, point.y), vec2(point.z, level));
    }
    const float aside = length(across) + 1e-30f;
    if (lens.kind == lens_fisheye)
        return lens.principal + lens.focal * atan(vec2(aside), vec2(point.z)) * (across / aside);
    return pixel_through(lens, has_perspective ? across / max(vec2(point.z), vec2(1e-3f * aside)) : across);
}

// A panorama is put together from the faces of a cube. Each reaches this far from its middle, so that they overlap.
const float face_reach = 1.1f;

// That of a face in a direction, given how far that goes along the face's axis. The six add up to 1.
SHARED_FUNCTION float face_weight(vec3 direction, float along) {
    const vec3 size = abs(direction);
    const float most = size.x > size.y ? (size.x > size.z ? size.x : size.z) : (size.y > size.z ? size.y : size.z);
    const vec4 weights = max(vec4(size, along) - most / face_reach, vec4(0.0f));
    return weights.w / (weights.x + weights.y + weights.z);
}

END_SHARED

#endif
