#version 460
// Lays the blended splats over the view, as the light that tone mapping will turn back into their colours.
#include "render/base/tonemap.glsl"
#include "render/base/view/view.glsl"
#include "render/features/splats/records.h"

layout(constant_id = 0) const uint taken = take_opaque;
layout(constant_id = 1) const bool undoes_tonemap = false;
layout(constant_id = 2) const bool has_discs = false;

layout(set = 2, binding = 0) uniform sampler2D colors;
layout(set = 2, binding = 1) uniform sampler2D surfaces;
layout(push_constant, scalar) uniform ParamBlock {
    CompositeParams params;
};
layout(location = 0) out vec4 color;

// Eye-dome lighting (Boucheny 2009): a point is the darker, the more its neighbours on the screen stand before it.
float eye_dome(vec2 pixel, float depth) {
    const float reach = 1.5 * params.density * sqrt(max(view.picture_size.y / params.density / 360.0, 1.0));
    float sum = 0.0;
    for (int i = 0; i < 8; ++i) {
        const vec2 place = pixel + reach * vec2(cos(0.25 * pi * i), sin(0.25 * pi * i));
        const vec4 other = texelFetch(surfaces, whole(clamp(place, vec2(0.0), view.size - 1.0)), 0);
        sum += other.y > 0.0 ? clamp((depth - other.x) / (reach * pixel_size_at(depth)), 0.0, 8.0) : 0.0;
    }
    return exp(-0.1 * params.eye_dome * sum);
}

void main() {
    const ivec2 pixel = whole(gl_FragCoord.xy);
    const vec4 sum = texelFetch(colors, pixel, 0);
    const bool is_opaque = sum.a > 0.997;
    if (taken == take_opaque ? !is_opaque : is_opaque || sum.a < (taken == take_depth ? 0.501 : 1e-4)) discard;
    const vec4 surface = texelFetch(surfaces, pixel, 0);
    const Ray ray = ray_through(gl_FragCoord.xy);
    const vec4 clip = view.clip_from_relative * vec4(ray.origin + surface.x * ray.direction, 1.0);
    gl_FragDepth = taken == take_clear ? 1.0 : clamp(clip.z / clip.w, 1e-30, 1.0);
    if (taken == take_depth) {
        color = vec4(0.0);
        return;
    }
    vec3 light = linear_from_srgb(saturate(sum.rgb / sum.a));
    if (has_discs && surface.z > 0.0) light *= eye_dome(gl_FragCoord.xy, surface.x);
    if (undoes_tonemap) light = before_pbr_neutral(light);
    color = vec4(params.gain * light, 1.0) * (is_opaque ? 1.0 : sum.a);
}
