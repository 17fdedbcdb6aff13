// The 2D lights of a view, in descriptor set 0.
#include "render/flat/polar.glsl"
#include "render/flat/records.h"

layout(set = 0, binding = 50) uniform FlatLightingBlock {
    FlatLighting flat_lighting;
};
layout(set = 0, binding = 51) readonly buffer FlatLightBlock {
    FlatLight flat_lights[];
};
layout(set = 0, binding = 52) readonly buffer FlatCellBlock {
    uint flat_cells[];
};
layout(set = 0, binding = 53) readonly buffer FlatShadowBlock {
    float flat_shadows[];
};

// A box filter that slides over the stops: the first tap fades out as the last fades in, so there are no bands.
float flat_visibility(FlatLight light, vec2 offset, float distance) {
    const float place = turn_of(offset) * light.stops - 0.5 * (light.taps - 1);
    const float first = floor(place);
    const float texels_per_stop = float(light.texels) / light.stops;
    float lit = 0.0;
    for (uint tap = 0; tap < light.taps; ++tap) {
        float texel = (first + tap + 0.5) * texels_per_stop;
        texel -= light.texels * floor(texel * (1.0 / light.texels));
        const float nearness = flat_shadows[light.row + clamp(whole(texel), 0, int(light.texels) - 1)];
        const float weight = tap == 0 ? 1.0 - (place - first) : tap + 1 == light.taps ? place - first : 1.0;
        if (distance * nearness < 1.0) lit += light.taps == 1 ? 1.0 : weight;
    }
    return lit / max(light.taps - 1, 1);
}

vec3 light_from_flat_light(FlatLight light, vec3 position, vec3 normal) {
    const vec2 offset = position.xy - light.position;
    const float distance = length(offset);
    if (distance >= light.range) return vec3(0.0);
    float share = 1.0 - distance * (1.0 / light.range);
    if (light.falloff != 1.0) share = pow(max(share, 1e-9), light.falloff);
    if (light.height > 0.0) share *= max(dot(normal, safe_normalize(vec3(-offset, light.height))), 0.0);
    if (has(sources, source_flat_shadows) && light.texels > 0) share *= flat_visibility(light, offset, distance);
    return share * light.color;
}

// As with lamps, a CPU's lanes walk the lights of all their cells together.
vec3 light_from_flat_lights(vec3 position, vec3 normal) {
    const ivec2 cell =
        whole(clamp((position.xy - flat_lighting.corner) * flat_lighting.cells_per_unit, 0.0, flat_grid_side - 1.0));
    const uint first = (cell.y * flat_grid_side + cell.x) * flat_lighting.word_count;
    normal = safe_normalize(normal);
    vec3 sum = vec3(0.0);
    for (uint word = 0; word < flat_lighting.word_count; ++word) {
        const uint own = flat_cells[first + word];
        for (uint mask = lanes_share_material ? subgroupOr(own) : own; mask != 0; mask &= mask - 1)
            sum += light_from_flat_light(flat_lights[32 * word + findLSB(mask)], position, normal);
    }
    return sum;
}
