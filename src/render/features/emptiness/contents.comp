#version 460
// Whether any pixel at all is covered, and whether any has light. Each invocation takes a row.
#include "render/features/emptiness/records.h"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1) coherent buffer ContentBlock {
    uint contents;
};

void main() {
    const ivec2 size = textureSize(source, 0);
    if (gl_GlobalInvocationID.x >= size.y || contents == (contents_covered | contents_lit)) return;
    vec4 most = vec4(0.0);
    for (int x = 0; x < size.x; ++x) most = max(most, texelFetch(source, ivec2(x, gl_GlobalInvocationID.x), 0));
    atomicOr(contents, (most.a > 0.0 ? contents_covered : 0) | (most.rgb != vec3(0.0) ? contents_lit : 0));
}
