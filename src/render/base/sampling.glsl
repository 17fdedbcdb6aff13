// From points of the unit square to directions.
#ifndef LAMBENT_BASE_SAMPLING_GLSL
#define LAMBENT_BASE_SAMPLING_GLSL

#include "render/base/math.glsl"

// Its last column is that unit vector (Duff et al. 2017).
mat3 frame_about(vec3 axis) {
    const float side = axis.z < 0.0 ? -1.0 : 1.0;
    const vec2 bent = -axis.xy / (side + axis.z);
    return mat3(1.0 + side * axis.x * bent.x, side * axis.x * bent.y, -side * axis.x,  //
                axis.x * bent.y, side + axis.y * bent.y, -axis.y, axis);
}

vec2 sample_circle(float u) {
    return vec2(cos(2.0 * pi * u), sin(2.0 * pi * u));
}

vec2 sample_disc(vec2 u) {
    return sqrt(u.x) * sample_circle(u.y);
}

// About +Z, with a density of z / pi.
vec3 sample_cosine(vec2 u) {
    return vec3(sample_disc(u), sqrt(1.0 - u.x));
}

// Evenly over the cap of the unit sphere, about +Z, that is so deep: 1 less the cosine of its angle.
vec3 sample_cap(float depth, vec2 u) {
    const float drop = depth * u.x;
    return vec3(sqrt(max(drop * (2.0 - drop), 0.0)) * sample_circle(u.y), 1.0 - drop);
}

// The normal of a GGX facet, by how much of it is seen from v (Dupuy and Benyoub 2023).
vec3 sample_facet(vec2 alpha, vec3 v, vec2 u) {
    const vec3 stretched = normalize(vec3(alpha * v.xy, v.z));
    const vec3 facet = sample_cap(1.0 + stretched.z, u) + stretched;
    return normalize(vec3(alpha * facet.xy, max(facet.z, 1e-9)));
}

#endif
