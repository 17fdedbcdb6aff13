#version 460
#include "render/base/post/post.glsl"
#include "render/base/tonemap.glsl"
#include "render/features/grading/records.h"

layout(constant_id = 0) const bool has_table = false;
layout(constant_id = 1) const uint tonemap = 0;
layout(constant_id = 2) const uint encoding = 0;

layout(set = 2, binding = 0) uniform sampler2D table;
layout(set = 2, binding = 1) uniform ParamBlock {
    GradingParams params;
};

layout(location = 0) out vec4 color;

const float middle_grey = 0.18;

vec3 entry(TableStage stage, int index) {
    const int width = textureSize(table, 0).x;
    return texelFetch(table, ivec2((stage.first + index) % width, (stage.first + index) / width), 0).rgb;
}

// The entry at or below a value on each axis, and how far it is from there to the next.
ivec3 locate(TableStage stage, vec3 value, out vec3 fraction) {
    const vec3 place = saturate((value - stage.domain_min) / (stage.domain_max - stage.domain_min)) * (stage.size - 1);
    const ivec3 cell = min(ivec3(place), stage.size - 2);
    fraction = place - cell;
    return cell;
}

vec3 through_curves(TableStage stage, vec3 value) {
    vec3 fraction;
    const ivec3 cell = locate(stage, value, fraction);
    for (int i = 0; i < 3; ++i) value[i] = mix(entry(stage, cell[i])[i], entry(stage, cell[i] + 1)[i], fraction[i]);
    return value;
}

// Tetrahedral interpolation: it crosses the cell along its edges, the axis with the largest fraction first. Greys thus
// depend on grey entries alone.
vec3 through_cube(TableStage stage, vec3 value) {
    vec3 f;
    const ivec3 cell = locate(stage, value, f);
    const ivec3 stride = ivec3(1, stage.size, stage.size * stage.size);
    const int near = cell.r + cell.g * stride.g + cell.b * stride.b;
    const int far = near + stride.r + stride.g + stride.b;
    const float most = max_of(f);
    const float least = min_of(f);
    const float middle = f.r + f.g + f.b - most - least;
    const int first_step = f.r == most ? stride.r : f.g == most ? stride.g : stride.b;
    const int last_step = f.b == least ? stride.b : f.g == least ? stride.g : stride.r;
    return (1.0 - most) * entry(stage, near) + (most - middle) * entry(stage, near + first_step) +
           (middle - least) * entry(stage, far - last_step) + least * entry(stage, far);
}

vec3 through_table(vec3 light) {
    vec3 value = encode(encoding, tone_map(tonemap, light));
    if (params.curves.size > 0) value = through_curves(params.curves, value);
    if (params.cube.size > 0) value = through_cube(params.cube, value);
    return decode(encoding, saturate(value));
}

void main() {
    color = read_post_image(whole(gl_FragCoord.xy));
    color.a = max(color.a, params.least_alpha);
    vec3 light = color.rgb / max(color.a, 1e-6);

    const vec2 from_middle =
        2.0 * (params.region.xy + params.region.zw * gl_FragCoord.xy / textureSize(source, 0)) - 1.0;
    light *= 1.0 - params.vignette * 0.5 * dot(from_middle, from_middle);
    light = max(mat3(params.balance) * light, 0.0);
    light = middle_grey * pow(max(light / middle_grey, 1e-9), vec3(params.contrast));
    light = max(mix(vec3(luminance(light)), light, params.saturation), 0.0);
    color.rgb = color.a * (has_table ? through_table(light) : light);
}
