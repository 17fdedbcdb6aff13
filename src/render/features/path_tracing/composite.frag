#version 460
#include "render/shading/background.glsl"

layout(constant_id = 0) const bool has_passed = false;

layout(set = 2, binding = 0) uniform sampler2D light;
layout(set = 2, binding = 1) uniform sampler2D passed;

layout(location = 0) out vec4 color;

void main() {
    const ivec2 pixel = whole(gl_FragCoord.xy);
    color = texelFetch(light, pixel, 0);
    if (has_passed) color = over_background(color, texelFetch(passed, pixel, 0).rgb);
}
