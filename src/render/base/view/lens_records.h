// OpenCV's model of a camera. Its plane lies at a depth of one metre, with x to the right and y down.
#ifndef LAMBENT_BASE_VIEW_LENS_RECORDS_H
#define LAMBENT_BASE_VIEW_LENS_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct Lens {
    vec2 focal;      // pixels
    vec2 principal;  // from the picture's corner
    vec3 radial;     // k1 to k3
    vec3 rational;   // k4 to k6
    vec2 tangential;
    uint distorts;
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

END_SHARED

#endif
