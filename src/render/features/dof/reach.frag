#version 460
// The widest blur circle that can reach into each tile.
#include "render/features/dof/circle.glsl"

layout(set = 2, binding = 0) uniform sampler2D tiles;

layout(location = 0) out float reach;

void main() {
    const int span = int(ceil(params.greatest_radius / dof_tile));
    reach = 0.0;
    for (int y = -span; y <= span; ++y) {
        for (int x = -span; x <= span; ++x) {
            const float widest =
                texelFetch(tiles, clamp(whole(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(tiles, 0) - 1), 0)
                    .x;
            if (widest >= dof_tile * length(max(abs(vec2(x, y)) - 1.0, 0.0))) reach = max(reach, widest);
        }
    }
}
