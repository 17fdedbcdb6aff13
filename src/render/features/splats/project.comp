#version 460
// Culls splats, and finds each one's ellipse on the screen (Zwicker et al. 2001) and its colour from there.
#include "render/base/compute.glsl"
#include "render/base/tonemap.glsl"
#include "render/base/view/view.glsl"
#include "render/features/splats/records.h"

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint degree = 0;
layout(constant_id = 1) const uint traits = 0;

layout(set = 2, binding = 0) readonly buffer CloudBlock {
    uint cloud[];
};
layout(set = 2, binding = 1) readonly buffer CopyBlock {
    SplatCopy copies[];
};
layout(set = 2, binding = 2) writeonly buffer PairBlock {
    uvec2 pairs[];
};
layout(set = 2, binding = 3) writeonly buffer PlaceBlock {
    SplatPlace places[];
};
layout(set = 2, binding = 4) writeonly buffer ShapeBlock {
    SplatShape shapes[];
};
layout(set = 2, binding = 5) writeonly buffer PaintBlock {
    SplatPaint paints[];
};
layout(push_constant, scalar) uniform ParamBlock {
    ProjectParams params;
};

vec3 vec3_at(uint word) {
    return uintBitsToFloat(uvec3(cloud[word], cloud[word + 1], cloud[word + 2]));
}

mat3 matrix_of(vec4 q) {
    const mat3 skew = mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
    return mat3(1.0) + 2.0 * (q.w * skew + skew * skew);
}

// The real spherical harmonics of degrees 1 to 3, with the Condon-Shortley phase.
vec3 harmonics_at(uint first, vec3 d) {
    const vec3 s = d * d;
    const float basis[15] = float[](-0.48860251 * d.y, 0.48860251 * d.z, -0.48860251 * d.x, 1.09254843 * d.x * d.y,
                                    -1.09254843 * d.y * d.z, 0.31539157 * (3.0 * s.z - 1.0), -1.09254843 * d.x * d.z,
                                    0.54627422 * (s.x - s.y), -0.59004359 * d.y * (3.0 * s.x - s.y),
                                    2.89061144 * d.x * d.y * d.z, -0.45704580 * d.y * (5.0 * s.z - 1.0),
                                    0.37317633 * d.z * (5.0 * s.z - 3.0), -0.45704580 * d.x * (5.0 * s.z - 1.0),
                                    1.44530572 * d.z * (s.x - s.y), -0.59004359 * d.x * (s.x - 3.0 * s.y));
    const uint count = (degree + 1) * (degree + 1) - 1;
    uint word = cloud[first];
    const float unit = exp2(float(word & 255) / 8.0 - 24.0) / 127.0;
    vec3 sum = vec3(0.0);
    [[unroll]] for (uint i = 0; i < 45; ++i) {
        if (i >= 3 * count) break;
        if (i % 4 == 3) word = cloud[first + i / 4 + 1];
        sum[i % 3] += basis[i / 3] * float(int(word << 24 - 8 * ((i + 1) % 4)) >> 24);
    }
    return unit * sum;
}

// Its xx, xy and yy, in pixels.
vec3 covariance_of(uint word, mat3 axes, vec3 position, float depth) {
    // As in training, the projection of what lies far outside the picture is taken as at 1.3 times its edge.
    const vec3 aside = position - depth * view.forward;
    const float widest = 0.65 * length(view.picture_size) * view.pixel_size * depth;
    const vec4 clip = view.clip_from_relative *
                      vec4(depth * view.forward + aside * min(widest / max(length(aside), 1e-30), 1.0), 1.0);
    const mat3x4 rows = mat3x4(view.clip_from_relative);
    const vec4 rotation = vec4(unpackSnorm2x16(cloud[word + 8]), unpackSnorm2x16(cloud[word + 9]));
    const mat3 own = axes * matrix_of(rotation);
    const vec3 scale = vec3_at(word + 5);
    vec3 covariance = vec3(0.0);
    [[unroll]] for (uint i = 0; i < 3; ++i) {
        const vec4 step = rows * (scale[i] * own[i]);
        const vec2 pixels = 0.5 * view.size * (step.xy - clip.xy / clip.w * step.w) / clip.w;
        covariance += pixels.xxy * pixels.xyy;
    }
    return covariance;
}

uint project(uint word, SplatCopy copy, uint index) {
    const vec3 own = vec3_at(word);
    const vec3 position = copy.axes * own + copy.translation;
    const vec4 clip = view.clip_from_relative * vec4(position, 1.0);
    if (!(clip.z > 0.0 && clip.z <= clip.w)) return no_key;
    const float depth = dot(position, view.forward);
    const vec2 center = (0.5 * clip.xy / clip.w + 0.5) * view.size;
    vec4 color = vec4(unpackHalf2x16(cloud[word + 3]), unpackHalf2x16(cloud[word + 4]));
    float opacity = min(color.a * copy.tint.a, 1.0);

    vec2 reach;
    vec3 falloff;
    if (has(traits, splats_are_discs)) {
        const float radius = clamp(view.point_scale * copy.disc_radius / pixel_size_at(depth),
                                   0.5 * view.point_size * params.density, 0.5 * max_point_size * params.density);
        reach = vec2(radius + 0.5);
        falloff = vec3(radius, 0.0, 0.0);
    } else {
        // Each is widened to about a pixel, as it was in training.
        const vec3 exact = covariance_of(word, copy.axes, position, depth);
        const float least = 0.3 * square(params.density);
        const float area = max(exact.x * exact.z - square(exact.y), 0.0);
        const float widened = area + least * (exact.x + exact.z + least);
        if (has(traits, splats_are_antialiased)) opacity *= sqrt(area / widened);
        reach = sqrt(2.0 * log(max(255.0 * opacity, 1.0)) * (exact.xz + least));
        falloff = vec3(exact.z + least, -2.0 * exact.y, exact.x + least) * (-0.5 / log(2.0) / widened);
    }
    const vec2 low = max(ceil(center - reach - 0.5), 0.0);
    const vec2 high = min(floor(center + reach - 0.5), view.size - 1.0);
    if (!(255.0 * opacity > 1.0 && all(lessThanEqual(low, high)) && dot(reach, reach) < endless)) return no_key;

    if (degree > 0) color.rgb += harmonics_at(word + gaussian_words, safe_normalize(copy.eye.w * own - copy.eye.xyz));
    color.rgb = max(color.rgb, 0.0);
    color.rgb = has(traits, splats_are_linear) ? encode(encoding_srgb, saturate(color.rgb * copy.tint.rgb))
                                               : color.rgb * pow(max(copy.tint.rgb, 1e-30), vec3(1.0 / 2.2));
    if (has(traits, splats_are_discs)) opacity = -opacity;
    const uvec2 first = uvec2(whole(low)) / splat_tile_side;
    const uvec2 last = uvec2(whole(high)) / splat_tile_side;
    places[index] = SplatPlace(center, uvec2(first.x | first.y << 16, last.x | last.y << 16));
    shapes[index] = SplatShape(falloff, depth);
    paints[index] = SplatPaint(uvec2(packHalf2x16(color.rg), packHalf2x16(vec2(color.b, opacity))), copy.owner);
    // 24 bits that grow with the depth. Parallel rays may start behind the eye.
    return view.perspective != 0.0 ? floatBitsToUint(depth) >> 7 : uint(saturate(1.0 - clip.z) * 16777215.0);
}

void main() {
    // A group keeps to one copy.
    const uint groups = (params.count + 63) / 64;
    const uint copy = group_index() / groups;
    const uint splat = group_index() % groups * 64 + index_in_group();
    if (copy >= params.copies || splat >= params.count) return;
    const uint index = params.first + copy * params.count + splat;
    pairs[index] = uvec2(project(splat * params.stride, copies[copy], index), index);
}
