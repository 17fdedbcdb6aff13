#version 460
// The luminance of meshes at a grid of pixels.
#include "render/features/metering/meter.glsl"

layout(local_size_x = meter_side) in;

layout(set = 2, binding = 0) uniform sampler2D source;

void main() {
    const vec4 light = textureLod(source, place_of_reading(gl_GlobalInvocationID.x), 0.0);
    readings[gl_GlobalInvocationID.x] = light.a > 0.5 ? luminance(light.rgb) : no_reading;
}
