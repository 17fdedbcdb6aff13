#version 460
// Over the opaque meshes and the sky, once for each pixel. Transparent meshes fog themselves.
#include "render/shading/inputs/fog.glsl"

layout(set = 2, binding = 0) uniform sampler2D depth;

layout(location = 0) out vec4 color;

void main() {
    const Ray ray = ray_through(gl_FragCoord.xy);
    const float stored = texelFetch(depth, whole(gl_FragCoord.xy), 0).x;
    const float distance =
        stored > 0.0 ? depth_along(ray, stored) * length(ray.direction) : lighting.height_fog.distance;
    color = min(height_fog(Ray(ray.origin, normalize(ray.direction)), distance, gl_FragCoord.xy), brightest);
}
