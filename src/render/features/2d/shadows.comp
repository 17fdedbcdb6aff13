#version 460
// Each thread draws one segment into one light's row. It counts texels past the row's end and wraps them as it
// writes, so there is no seam.
#include "render/base/compute.glsl"
#include "render/features/2d/records.h"
#include "render/shading/inputs/polar.glsl"

layout(local_size_x = segments_per_group) in;

layout(set = 2, binding = 0) readonly buffer LightBlock {
    PlanarLight lights_2d[];
};
layout(set = 2, binding = 1) readonly buffer SegmentBlock {
    Segment segments[];
};
layout(set = 2, binding = 2) buffer RowBlock {
    uint rows[];
};
layout(push_constant, scalar) uniform ParamBlock {
    SegmentParams params;
};

float cross_of(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

void main() {
    const uint index = group_index() / params.light_count * segments_per_group + index_in_group();
    const PlanarLight light = lights_2d[group_index() % params.light_count];
    if (index >= params.segment_count) return;
    const Segment segment = segments[index];
    const bool is_left = cross_of(segment.from - light.position, segment.to - light.position) > 0.0;
    const vec2 a = (is_left ? segment.from : segment.to) - light.position;
    const vec2 b = (is_left ? segment.to : segment.from) - light.position;
    const float area = cross_of(a, b);
    const float nearest = length(mix(a, b, saturate(dot(a, a - b) / dot(a - b, a - b))));
    if (!(area > 0.0 && nearest < light.range) || (segment.is_one_sided != 0 && !is_left)) return;

    // It has the texels whose middles it covers. Segments that share an end agree on which side of it each lies.
    const int texels = int(light.texels);
    const ivec2 ends = whole(vec2(turn_of(a), turn_of(b)) * texels + 0.5);
    const int count = ends.y - ends.x + (ends.y < ends.x ? texels : 0);
    if (count > texels / 2 + 1) return;  // it is seen edge on, and rounding has turned it round
    const float farthest = max(length(a), length(b));
    // Behind a far side, a bias would show as a bright rim.
    const float bias = segment.is_one_sided != 0 ? 0.0 : light.bias;
    for (int texel = ends.x; texel < ends.x + count; ++texel) {
        const float angle = (texel + 0.5) * (2.0 * pi / texels);
        const float nearness = cross_of(-vec2(cos(angle), sin(angle)), b - a) / area;
        const float distance = clamp(1.0 / max(nearness, 1e-20), nearest, farthest) + bias;
        atomicMax(rows[light.row + (texel < texels ? texel : texel - texels)],
                  floatBitsToUint(1.0 / max(distance, 1e-20)));
    }
}
