#version 460
#include "render/base/blur.glsl"
#include "render/base/march/march.glsl"
#include "render/features/ssr/records.h"
#include "render/shading/lobe.glsl"

layout(set = 2, binding = 0) uniform sampler2D scene;
layout(set = 2, binding = 1) uniform sampler2D blurred;
layout(set = 2, binding = 2) uniform sampler2D nearest;
layout(set = 2, binding = 3) uniform usampler2D specular_lobes;
layout(push_constant, scalar) uniform ParamBlock {
    SsrParams params;
};

layout(location = 0) out vec4 color;

const vec2 roughness_fade = vec2(0.35, 0.6);

void main() {
    const ivec2 pixel = whole(gl_FragCoord.xy);
    color = texelFetch(scene, pixel, 0) * vec4(vec3(params.kept), 1.0);
    const Lobe own = unpack_lobe(texelFetch(specular_lobes, pixel, 0));
    if (own.weight == vec3(0.0) || own.roughness >= roughness_fade.y) return;

    const Hit hit = hit_at(gl_FragCoord.xy, texelFetch(nearest, pixel, 0).x);
    const vec3 direction = reflect(-hit.to_eye, own.normal);
    const float facing = dot(direction, hit.to_eye);
    // A ray towards the eye meets the backs of things, which the picture lacks.
    float share =
        smoothstep(-0.9, -0.6, -facing) * (1.0 - smoothstep(roughness_fade.x, roughness_fade.y, own.roughness));
    if (share == 0.0) return;

    const vec3 origin = hit.position + pixel_size_at(hit.depth) * own.normal;
    float reach = params.distance;
    vec3 point;
    if (!march_from(nearest, origin, direction, reach, March(params.steps, 1.0, params.thickness), point)) return;
    if (dot(unpack_direction(texelFetch(specular_lobes, whole(point.xy), 0).z), direction) > 0.2) return;
    const Hit seen = hit_at(point.xy, point.z);
    const float travelled = distance(seen.position, origin);
    const vec2 margins = min(point.xy, view.size - point.xy);
    share *=
        saturate(min(margins.x, margins.y) / (0.04 * view.size.y)) * saturate(5.0 - 5.0 * travelled / params.distance);

    const float width = params.blur * 2.0 * square(own.roughness) * travelled / pixel_size_at(seen.depth);
    const vec4 light = width > 1.0 ? read_blurred(blurred, point.xy / view.size, 1.0 / view.size, width)
                                   : texelFetch(scene, whole(point.xy), 0);
    // Where the blur takes in empty pixels, the sky keeps its share.
    const vec3 change = max(params.intensity, 1.0) * own.weight * light.rgb - params.kept * light.a * own.light;
    color.rgb = clamp(color.rgb + share * min(params.intensity, 1.0) * change, 0.0, brightest);
}
