#version 460
// Resamples a pinhole's picture through a lens, with Catmull and Rom's filter.
#include "render/base/math.glsl"
#include "render/features/distortion/records.h"

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1) uniform ParamBlock {
    WarpParams params;
};

layout(location = 0) out vec4 color;

vec4 cubic_weights(float t) {
    return 0.5 * vec4(((2.0 - t) * t - 1.0) * t, (3.0 * t - 5.0) * t * t + 2.0, ((4.0 - 3.0 * t) * t + 1.0) * t,
                      (t - 1.0) * t * t);
}

vec4 light_behind(vec2 pixel) {
    const vec3 direction = direction_behind(params.lens, pixel);
    if (direction == vec3(0.0)) return vec4(0.0);
    const vec3 seen = params.source_from_lens * direction;
    const float share = params.lens.kind == lens_pinhole ? 1.0 : face_weight(direction, seen.z);
    if (share == 0.0) return vec4(0.0);

    const vec2 place = params.focal * seen.xy / seen.z + params.principal - 0.5;
    vec4 sum = vec4(0.0);
    const mat4 weights = outerProduct(cubic_weights(fract(place.x)), cubic_weights(fract(place.y)));
    vec4 least = vec4(1e30);
    vec4 most = vec4(0.0);
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            const vec4 texel =
                texelFetch(source, clamp(whole(place) + ivec2(x, y) - 1, ivec2(0), textureSize(source, 0) - 1), 0);
            sum += weights[y][x] * texel;
            if (x % 3 == 0 || y % 3 == 0) continue;
            least = min(least, texel);
            most = max(most, texel);
        }
    }
    return share * clamp(sum, least, most);  // or it would ring around a bright light
}

void main() {
    // Towards its corners a face of a panorama is finer than the picture, which then takes four samples of it.
    const int taps = params.lens.kind == lens_pinhole ? 1 : 4;
    color = vec4(0.0);
    for (int i = 0; i < taps; ++i) {
        const vec2 offset = taps == 1 ? vec2(0.0) : 0.5 * vec2(i & 1, i >> 1) - 0.25;
        color += light_behind(params.corner + gl_FragCoord.xy + offset) / taps;
    }
}
