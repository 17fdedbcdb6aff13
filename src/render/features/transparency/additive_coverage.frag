#version 460
// Over a background that is to come, light that hides nothing must still cover as much as it is bright.
#include "render/features/transparency/resolve.glsl"

layout(location = 0) out vec4 color;

void main() {
    vec3 passing;
    const float brightness = max_of(resolve_layers(passing));
    color = vec4(0.0, 0.0, 0.0, saturate((brightness - 1.0 + passing.g) / max(passing.g, 1e-6)));
}
