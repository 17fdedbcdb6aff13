// The 2D lights of a view, in descriptor set 0.
#ifndef LAMBENT_SHADING_INPUTS_LIGHTS_2D_GLSL
#define LAMBENT_SHADING_INPUTS_LIGHTS_2D_GLSL

#include "render/shading/inputs/light_2d_records.h"
#include "render/shading/inputs/polar.glsl"
#include "render/shading/lights/lights.glsl"
#include "render/shading/material/table.glsl"

layout(set = 0, binding = 50) uniform Lighting2dBlock {
    Lighting2d lighting_2d;
};
layout(set = 3, binding = 10) readonly buffer Light2dBlock {
    PlanarLight lights_2d[];
};
layout(set = 3, binding = 11) readonly buffer LightCell2dBlock {
    uint light_cells_2d[];
};
layout(set = 0, binding = 53) readonly buffer Shadow2dBlock {
    float shadows_2d[];
};

// A box filter that slides over the stops: the first tap fades out as the last fades in, so there are no bands.
float visibility_2d(PlanarLight light, vec2 offset, float distance) {
    const float place = turn_of(offset) * light.stops - 0.5 * (light.taps - 1);
    const float first = floor(place);
    const float texels_per_stop = float(light.texels) / light.stops;
    float lit = 0.0;
    for (uint tap = 0; tap < light.taps; ++tap) {
        float texel = (first + tap + 0.5) * texels_per_stop;
        texel -= light.texels * floor(texel * (1.0 / light.texels));
        const float nearness = shadows_2d[light.row + clamp(whole(texel), 0, int(light.texels) - 1)];
        const float weight = tap == 0 ? 1.0 - (place - first) : tap + 1 == light.taps ? place - first : 1.0;
        if (distance * nearness < 1.0) lit += light.taps == 1 ? 1.0 : weight;
    }
    return lit / max(light.taps - 1, 1);
}

vec3 light_from_light_2d(PlanarLight light, vec3 position, vec3 normal) {
    const vec2 offset = position.xy - light.position;
    const float distance = length(offset);
    if (distance >= light.range) return vec3(0.0);
    float share = 1.0 - distance * (1.0 / light.range);
    if (light.falloff != 1.0) share = pow(max(share, 1e-9), light.falloff);
    if (light.height > 0.0) share *= max(dot(normal, safe_normalize(vec3(-offset, light.height))), 0.0);
    if (has(sources, source_shadows_2d) && light.texels > 0) share *= visibility_2d(light, offset, distance);
    return share * light.color;
}

// As with lamps, a CPU's lanes walk the lights of all their cells together.
vec3 light_from_lights_2d(vec3 position, vec3 normal) {
    const ivec2 cell =
        whole(clamp((position.xy - lighting_2d.corner) * lighting_2d.cells_per_unit, 0.0, light_grid_2d_side - 1.0));
    const uint first = (cell.y * light_grid_2d_side + cell.x) * lighting_2d.word_count;
    normal = safe_normalize(normal);
    vec3 sum = vec3(0.0);
    for (uint word = 0; word < lighting_2d.word_count; ++word) {
        const uint own = light_cells_2d[first + word];
        for (uint mask = lanes_share_material ? subgroupOr(own) : own; mask != 0; mask &= mask - 1)
            sum += light_from_light_2d(lights_2d[32 * word + findLSB(mask)], position, normal);
    }
    return sum;
}

#endif
