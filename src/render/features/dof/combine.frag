#version 460
// Keeps the full resolution where the picture is in focus.
#include "render/features/dof/circle.glsl"

layout(set = 2, binding = 0) uniform sampler2D light;
layout(set = 2, binding = 1) uniform sampler2D blurred;
layout(set = 2, binding = 2) uniform sampler2D shares;

layout(location = 0) out vec4 color;

void main() {
    const vec2 uv = 0.5 * gl_FragCoord.xy / textureSize(blurred, 0);
    const float circle = circle_at(gl_FragCoord.xy / textureSize(light, 0));
    const vec2 around = textureLod(shares, uv, 0.0).xy;
    const float share = saturate(max(2.0 * abs(circle) - 0.7, 4.0 * around.x));
    color = mix(texelFetch(light, whole(gl_FragCoord.xy), 0), textureLod(blurred, uv, 0.0) / around.y, share);
}
