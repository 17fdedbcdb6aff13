#version 460
// Makes a signal of the photons' sums.
#include "render/base/denoise/signal.glsl"
#include "render/features/caustics/records.h"

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(set = 2, binding = 1) uniform sampler2D thin;
layout(set = 2, binding = 2) readonly buffer CountBlock {
    uint counts[];
};
layout(push_constant, scalar) uniform ParamBlock {
    SignalShape shape;
};

layout(location = 0) out uvec4 result;

void main() {
    const ivec2 place = whole(gl_FragCoord.xy);
    const uint first = 3 * (place.y * shape.size.x + place.x);
    const vec3 illuminance = vec3(counts[first], counts[first + 1], counts[first + 2]) / counts_per_lux;
    Hit hit;
    result = find_surface(depth, thin, shape, place, hit) ? pack_signal(hit, vec4(illuminance, 0.0), 1.0)
                                                          : pack_texel(no_texel);
}
