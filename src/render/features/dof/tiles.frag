#version 460
// The widest blur circle in each tile.
#include "render/base/math.glsl"
#include "render/features/dof/records.h"

layout(set = 2, binding = 0) uniform usampler2D halved;

layout(location = 0) out float widest;

void main() {
    widest = 0.0;
    for (int i = 0; i < dof_tile * dof_tile; ++i) {
        const ivec2 texel = dof_tile * whole(gl_FragCoord.xy) + ivec2(i % dof_tile, i / dof_tile);
        widest = max(widest, abs(uintBitsToFloat(texelFetch(halved, min(texel, textureSize(halved, 0) - 1), 0).z)));
    }
}
