#ifndef LAMBENT_BASE_VIEW_VIEW_GLSL
#define LAMBENT_BASE_VIEW_VIEW_GLSL

#include "render/base/math.glsl"
#include "render/base/view/records.h"

// The view, in descriptor set 0, and the rays through its pixels.
layout(set = 0, binding = 0) uniform ViewBlock {
    View view;
};

vec3 direction_to_eye(vec3 position) {
    return view.perspective != 0.0 ? -safe_normalize(position) : -view.forward;
}

// A point that is seen, for those who light it.
struct Hit {
    vec3 position;     // relative
    vec3 face_normal;  // these two are on the side that is seen
    vec3 smooth_normal;
    vec3 to_eye;
    vec2 pixel;
    float depth;
    uint flags;       // of the instance
    float curvature;  // per metre; only for volumes
};

struct Ray {
    vec3 origin;
    vec3 direction;
};

Ray ray_through(vec2 pixel) {
    const vec3 clip = vec3(2.0 * pixel / view.size - 1.0, 1.0);
    return Ray(view.origin_from_clip * clip, view.direction_from_clip * clip);
}

// The depth in metres at which a pixel's ray has that value in the depth buffer.
float depth_along(Ray ray, float stored) {
    const vec2 origin = (view.clip_from_relative * vec4(ray.origin, 1.0)).zw;
    const vec2 direction = (view.clip_from_relative * vec4(ray.direction, 0.0)).zw;
    return (origin.x - stored * origin.y) / (stored * direction.y - direction.x);
}

// As far as a pixel and its value in the depth buffer tell.
Hit hit_at(vec2 pixel, float stored) {
    const Ray ray = ray_through(pixel);
    const float depth = depth_along(ray, stored);
    const vec3 to_eye = -normalize(ray.direction);
    return Hit(ray.origin + depth * ray.direction, to_eye, to_eye, to_eye, pixel, depth, 0, 0.0);
}

// From 0 to 1 over the whole picture.
vec2 place_in_picture(vec2 pixel) {
    return view.picture_from_pixel * vec3(pixel, 1.0);
}

float pixel_size_at(float depth) {
    return view.pixel_size * (view.perspective != 0.0 ? depth : 1.0);
}

#endif
