#version 460
// The light that arrives at a grid of pixels: what leaves each, over the albedo that a ray finds there.
#include "render/base/compute.glsl"
#include "render/features/metering/meter.glsl"
#include "render/tracing/trace.glsl"

layout(set = 2, binding = 0) uniform sampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    float exposure;
};

const float least_albedo = 0.04;  // what even a black surface reflects by Fresnel's law

void main() {
    const ivec2 pixel = whole(place_of_reading(thread_index()) * view.size);
    Ray ray = ray_through(pixel + 0.5);
    ray = Ray(ray.origin + globals.near * ray.direction, normalize(ray.direction));
    const RayHit found = trace_closest(ray, endless, every_kind);
    readings[thread_index()] = no_reading;
    if (!is_hit(found)) return;
    const SurfaceOutput s = surface_at(ray, found, 0.0).s;
    const float albedo = s.unlit ? 1.0 : mix(1.0, min(luminance(s.albedo) + least_albedo, 1.0), s.alpha);
    readings[thread_index()] = luminance(texelFetch(source, pixel, 0).rgb - exposure * s.emissive) / albedo;
}
