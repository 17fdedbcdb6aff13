#version 460
// For passes that write depth alone.
#include "render/raster/fragment.glsl"

void main() {
    if (run_material().surface.alpha == 0.0) discard;
}
