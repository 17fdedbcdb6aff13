#version 460
// Resamples a pinhole's picture through a lens, with Catmull and Rom's filter.
#include "render/base/math.glsl"
#include "render/features/distortion/records.h"

layout(set = 2, binding = 0) uniform sampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    WarpParams params;
};

layout(location = 0) out vec4 color;

vec4 cubic_weights(float t) {
    return 0.5 * vec4(((2.0 - t) * t - 1.0) * t, (3.0 * t - 5.0) * t * t + 2.0, ((4.0 - 3.0 * t) * t + 1.0) * t,
                      (t - 1.0) * t * t);
}

void main() {
    color = vec4(0.0);
    const vec3 point = point_behind(params.lens, params.corner + gl_FragCoord.xy);
    if (point.z == 0.0) return;
    const vec2 place = params.focal * point.xy + params.principal - 0.5;
    const mat4 weights = outerProduct(cubic_weights(fract(place.x)), cubic_weights(fract(place.y)));
    vec4 least = vec4(1e30);
    vec4 most = vec4(0.0);
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            const vec4 texel =
                texelFetch(source, clamp(whole(place) + ivec2(x, y) - 1, ivec2(0), textureSize(source, 0) - 1), 0);
            color += weights[y][x] * texel;
            if (x % 3 == 0 || y % 3 == 0) continue;
            least = min(least, texel);
            most = max(most, texel);
        }
    }
    color = clamp(color, least, most);  // or it would ring around a bright light
}
