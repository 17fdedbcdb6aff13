#version 460
#include "render/common/math.glsl"
#include "render/ground/records.h"

layout(constant_id = 0) const bool has_sky = false;
layout(constant_id = 1) const bool has_lights = false;

layout(set = 2, binding = 0) uniform sampler2D of_sky;
layout(set = 2, binding = 1) uniform sampler2D of_lights;
layout(push_constant, scalar) uniform ParamBlock {
    GroundParams params;
};

layout(location = 0) out vec4 color;

void main() {
    vec2 light = has_lights ? texelFetch(of_lights, whole(gl_FragCoord.xy), 0).xy : vec2(0.0);
    for (int i = 0; has_sky && i < 4; ++i) {
        const vec2 place = gl_FragCoord.xy / ground_sky_stride + vec2(i & 1, i >> 1) - 0.5;
        light += 0.25 * textureLod(of_sky, place / textureSize(of_sky, 0), 0.0).xy;
    }
    color = vec4(0.0, 0.0, 0.0, params.opacity * saturate(light.x / max(light.y, 1e-9)));
}
