#version 460
// Lights a white, matte card at a grid of points of the depth buffer.
#define HAS_LIGHTS
#include "render/features/metering/meter.glsl"
#include "render/shading/shade.glsl"

layout(local_size_x = meter_side) in;

layout(set = 2, binding = 0) uniform sampler2D depth;

Hit hit_in(ivec2 pixel) {
    return hit_at(pixel + 0.5, texelFetch(depth, clamp(pixel, ivec2(0), ivec2(view.size) - 1), 0).x);
}

// Along the surface. Of the two neighbours, the nearer in depth is the likelier to lie on it.
vec3 tangent_at(Hit hit, ivec2 step) {
    const vec3 ahead = hit_in(whole(hit.pixel) + step).position - hit.position;
    const vec3 behind = hit.position - hit_in(whole(hit.pixel) - step).position;
    return dot(ahead, ahead) < dot(behind, behind) || !(dot(behind, behind) < 1e30) ? ahead : behind;
}

void main() {
    const ivec2 pixel = whole(place_of_reading(gl_GlobalInvocationID.x) * view.size);
    readings[gl_GlobalInvocationID.x] = no_reading;
    if (texelFetch(depth, pixel, 0).x == 0.0) return;
    Hit hit = hit_in(pixel);
    const vec3 normal =
        cross(safe_normalize(tangent_at(hit, ivec2(0, 1))), safe_normalize(tangent_at(hit, ivec2(1, 0))));
    if (dot(normal, normal) > 1e-6)
        hit.face_normal = hit.smooth_normal = normalize(faceforward(normal, -hit.to_eye, normal));

    SurfaceOutput card = plain_surface(mat3(vec3(0.0), vec3(0.0), hit.smooth_normal));
    card.specular = 0.0;
    readings[gl_GlobalInvocationID.x] = min(luminance(shade(hit, card, full_quality).light), 1e30);
}
