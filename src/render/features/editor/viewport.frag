#version 460
// The viewport's picture, over a chequerboard and under the marks. All are encoded.
#include "render/base/math.glsl"

layout(set = 2, binding = 0) uniform sampler2D picture;
layout(set = 2, binding = 1) uniform sampler2D marks;  // premultiplied
layout(push_constant, scalar) uniform ParamBlock {
    int cell;  // pixels
};

layout(location = 0) out vec4 color;

void main() {
    const ivec2 pixel = whole(gl_FragCoord.xy);
    const vec4 drawn = texelFetch(picture, pixel, 0);
    const vec4 mark = texelFetch(marks, min(pixel, textureSize(marks, 0) - 1), 0);
    const float ground = ((pixel.x / cell + pixel.y / cell) % 2 == 0 ? 52.0 : 62.0) / 255.0;
    color = vec4(mark.rgb + (1.0 - mark.a) * mix(vec3(ground), drawn.rgb, drawn.a), 1.0);
}
