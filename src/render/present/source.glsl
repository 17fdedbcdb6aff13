// What the passes that go from pixel to pixel share.
#include "render/present/records.h"

layout(set = 2, binding = 0) uniform sampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    PresentParams params;
};

layout(location = 0) out vec4 color;

vec4 read_source() {
    const vec4 light = params.weight * texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    return vec4(light.rgb, max(light.a, params.least_alpha));
}
