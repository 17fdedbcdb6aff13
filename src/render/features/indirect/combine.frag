#version 460
// Adds the light that shading left out.
#include "render/base/denoise/signal.glsl"
#include "render/shading/stored_lobes.glsl"

layout(set = 2, binding = 0) uniform usampler2D signal;
layout(push_constant, scalar) uniform ParamBlock {
    SignalShape shape;
};

layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.0);
    const Lobe lobe = lobe_at(whole(gl_FragCoord.xy));
    Hit hit;
    if (lobe.weight + lobe.light != vec3(0.0) && find_surface(whole(gl_FragCoord.xy), hit))
        color.rgb = clamp(relit(lobe, read_signal(signal, shape, 0, hit)), 0.0, 0.5 * brightest);
}
