// Between directions and the UVs of a panorama that is turned about +Y, by a share of a whole turn.
#ifndef LAMBENT_BASE_PANORAMA_PANORAMA_GLSL
#define LAMBENT_BASE_PANORAMA_PANORAMA_GLSL

#include "render/base/math.glsl"

vec2 place_in_panorama(vec3 direction, float turn) {
    return vec2(0.5 + turn + atan(direction.z, direction.x) / (2.0 * pi), atan(length(direction.xz), direction.y) / pi);
}

vec3 direction_in_panorama(vec2 uv, float turn) {
    const vec2 angles = pi * vec2(2.0 * (uv.x - 0.5 - turn), uv.y);
    return vec3(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
}

#endif
