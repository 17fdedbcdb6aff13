// A signal is an image of rgba32ui. Each texel holds a value with the surface that it is of, so a filter's tap is one
// fetch.
#ifndef LAMBENT_BASE_DENOISE_SIGNAL_GLSL
#define LAMBENT_BASE_DENOISE_SIGNAL_GLSL

#include "render/base/denoise/records.h"
#include "render/base/view/view.glsl"

struct SignalTexel {
    vec4 value;
    vec3 normal;
    float depth;   // metres; 0 where there is no surface
    float spread;  // 0 to 1: how much of its neighbours it takes
    float age;     // frames
};

const SignalTexel no_texel = SignalTexel(vec4(0.0), vec3(0.0, 1.0, 0.0), 0.0, 0.0, 0.0);

uvec4 pack_texel(SignalTexel texel) {
    const vec4 value = clamp(texel.value, -brightest, brightest);
    return uvec4(packHalf2x16(value.xy), packHalf2x16(value.zw), floatBitsToUint(texel.depth),
                 packSnorm4x8(vec4(octahedral_from_direction(texel.normal), texel.spread, texel.age / 127.0)));
}

SignalTexel texel_of(usampler2D signal, SignalShape shape, ivec2 place, uint layer) {
    const uvec4 words =
        texelFetch(signal, clamp(place, ivec2(0), ivec2(shape.size) - 1) + ivec2(0, layer * shape.size.y), 0);
    const vec4 bytes = unpackSnorm4x8(words.w);
    return SignalTexel(unpack_color(words.xy), direction_from_octahedral(bytes.xy), uintBitsToFloat(words.z), bytes.z,
                       127.0 * bytes.w);
}

vec2 pixel_of(SignalShape shape, ivec2 place) {
    return vec2(place * int(shape.stride)) + 0.5;
}

vec3 position_in(SignalShape shape, ivec2 place, SignalTexel texel) {
    const Ray ray = ray_through(pixel_of(shape, place));
    return ray.origin + texel.depth * ray.direction;
}

// From 1 to 0, as a texel at that offset leaves the plane of a surface or turns away from it.
float likeness(SignalTexel texel, vec3 offset, vec3 normal, float tolerance) {
    const float facing = saturate(4.0 * dot(normal, texel.normal) - 3.0);
    return texel.depth > 0.0 ? facing * saturate(1.0 - abs(dot(offset, normal)) / tolerance) : 0.0;
}

// What the depth buffer and the thin G-buffer show at a texel. False where that is nothing.
bool find_surface(sampler2D depths, sampler2D normals, SignalShape shape, ivec2 place, out Hit hit) {
    const ivec2 pixel = place * int(shape.stride);
    const float stored = texelFetch(depths, pixel, 0).x;
    hit = hit_at(pixel + 0.5, stored);
    hit.face_normal = hit.smooth_normal = direction_from_octahedral(texelFetch(normals, pixel, 0).xy);
    return stored > 0.0;
}

// What a pass writes for a surface.
uvec4 pack_signal(Hit hit, vec4 value, float spread) {
    return pack_texel(SignalTexel(value, hit.smooth_normal, hit.depth, spread, 1.0));
}

// Whether the signal has the surface that a ray has hit, and not one before it.
bool shows(usampler2D signal, SignalShape shape, Hit hit) {
    const ivec2 place = whole(hit.pixel / shape.stride);
    const SignalTexel texel = texel_of(signal, shape, place, 0);
    const vec3 offset = position_in(shape, place, texel) - hit.position;
    const float tolerance = 2.0 * shape.stride * pixel_size_at(hit.depth);
    return likeness(texel, offset, hit.smooth_normal, tolerance) > 0.0 && length(offset) < 8.0 * tolerance;
}

// For a surface that is seen: of the four nearest texels, those that are of the same one.
vec4 read_signal(usampler2D signal, SignalShape shape, uint layer, Hit hit) {
    const vec2 point = (hit.pixel - 0.5) / shape.stride;
    if (shape.stride == 1) return texel_of(signal, shape, whole(hit.pixel), layer).value;
    const float tolerance = 2.0 * shape.stride * pixel_size_at(hit.depth);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 4; ++i) {
        const ivec2 place = whole(point) + ivec2(i & 1, i >> 1);
        const SignalTexel texel = texel_of(signal, shape, place, layer);
        const vec2 nearness = 1.01 - abs(point - place);
        const float like =
            likeness(texel, position_in(shape, place, texel) - hit.position, hit.smooth_normal, tolerance);
        const float weight = nearness.x * nearness.y * (like + (texel.depth > 0.0 ? 1e-4 : 1e-10));
        sum += weight * texel.value;
        total += weight;
    }
    return sum / total;
}

#endif
