#version 460
// Colour and blur circle in one texel. What is in focus is left out of a texel that also has blur, or it would glow.
#include "render/features/dof/circle.glsl"

layout(set = 2, binding = 0) uniform sampler2D light;

layout(location = 0) out uvec4 result;

void main() {
    const ivec2 size = textureSize(light, 0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    float nearest_blurred = 1e9;
    float nearest = 1e9;
    for (int i = 0; i < 4; ++i) {
        const ivec2 pixel = min(2 * whole(gl_FragCoord.xy) + ivec2(i & 1, i >> 1), size - 1);
        const float circle = circle_at((pixel + 0.5) / size);
        const float weight = clamp(abs(circle) - 0.25, 1e-4, 1.0);
        sum += weight * texelFetch(light, pixel, 0);
        total += weight;
        nearest = min(nearest, circle);
        if (abs(circle) > 0.75) nearest_blurred = min(nearest_blurred, circle);
    }
    sum = min(sum / total, brightest);
    result = uvec4(packHalf2x16(sum.rg), packHalf2x16(sum.ba),
                   floatBitsToUint(nearest_blurred < 1e9 ? nearest_blurred : nearest), 0);
}
