// A group blends one tile's splats from near to far, until nothing more can show. Each invocation has a column of ROWS
// pixels. They blend in sRGB, as they were trained.
#ifndef LAMBENT_SPLATS_BLEND_GLSL
#define LAMBENT_SPLATS_BLEND_GLSL

#include "render/base/view/view.glsl"
#include "render/features/splats/sort.glsl"

#ifndef ROWS
#define ROWS 1
#endif

layout(local_size_x = splat_tile_side * splat_tile_side / ROWS) in;
layout(constant_id = 0) const bool has_discs = false;
layout(constant_id = 1) const bool has_depth = false;

layout(set = 2, binding = 3) readonly buffer PlaceBlock {
    SplatPlace places[];
};
layout(set = 2, binding = 4) readonly buffer ShapeBlock {
    SplatShape shapes[];
};
layout(set = 2, binding = 5) readonly buffer PaintBlock {
    SplatPaint paints[];
};
layout(set = 2, binding = 6) uniform sampler2D depth;
layout(set = 2, binding = 7, rgba16f) uniform writeonly image2D colors;
// Of the splat that makes the pixel half opaque: its depth, one more than its owner, and 1 for a disc. Else zero.
layout(set = 2, binding = 8, rgba32f) uniform writeonly image2D surfaces;

uint first_pair_of(uint bin) {
    uint low = 0;
    for (uint high = pair_count(); low < high;) {
        const uint middle = (low + high) / 2;
        const bool is_before = source[middle].x < bin;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

void main() {
    // A CPU gives each core one run of groups, so rows of tiles are dealt out in turns.
    const uint turns = (params.tiles.y + 7) / 8;
    const uint order = group_index() / params.tiles.x;
    const uvec2 tile = uvec2(group_index() % params.tiles.x, order % turns * 8 + order / turns);
    if (tile.y >= params.tiles.y || order >= 8 * turns) return;
    const ivec2 top = ivec2(splat_tile_side * tile +
                            uvec2(index_in_group() % splat_tile_side, index_in_group() / splat_tile_side * ROWS));
    const ivec2 size = ivec2(view.size);

    vec4 sums[ROWS];  // of colour, and what still shows through
    float limits[ROWS];
    uint middles[ROWS];
    [[unroll]] for (int row = 0; row < ROWS; ++row) {
        const ivec2 pixel = min(top + ivec2(0, row), size - 1);
        const float stored = has_depth ? texelFetch(depth, pixel, 0).x : 0.0;
        sums[row] = vec4(0.0, 0.0, 0.0, 1.0);
        limits[row] = stored > 0.0 ? depth_along(ray_through(vec2(pixel) + 0.5), stored) : endless;
        middles[row] = 0;
    }

    const uint bin = bin_number(tile >> bin_shift, bin_shift);
    const uint end = first_pair_of(bin + 1);
    for (uint i = first_pair_of(bin); i < end; ++i) {
        const uint splat = source[i].y;
        const SplatPlace place = places[splat];
        const uvec4 touched = bins_of(place, 0);
        if (any(lessThan(tile, touched.xy)) || any(greaterThan(tile, touched.zw))) continue;
        const SplatShape shape = shapes[splat];
        const uvec2 halves = paints[splat].color;
        const vec4 paint = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
        const vec2 offset = vec2(top) + 0.5 - place.center;
        const vec2 across = offset.x * vec2(shape.falloff.x * offset.x, shape.falloff.y);

        float open = 0.0;
        [[unroll]] for (int row = 0; row < ROWS; ++row) {
            const float y = offset.y + row;
            float alpha = min(paint.a * exp2(across.x + y * (across.y + shape.falloff.z * y)), 0.99);
            if (has_discs)
                alpha = paint.a < 0.0 ? -paint.a * saturate(shape.falloff.x + 0.5 - length(vec2(offset.x, y))) : alpha;
            const bool is_before = !has_depth || shape.depth < limits[row];
            const float weight = alpha > 1.0 / 255.0 && is_before ? alpha * sums[row].a : 0.0;
            middles[row] = sums[row].a > 0.5 ? splat : middles[row];
            sums[row] += weight * vec4(paint.rgb, -1.0);
            open = max(open, is_before ? sums[row].a : 0.0);
        }
        if (subgroupMax(open) < 0.002) break;
    }

    [[unroll]] for (int row = 0; row < ROWS; ++row) {
        const ivec2 pixel = top + ivec2(0, row);
        vec4 surface = vec4(0.0);
        if (sums[row].a <= 0.5) {
            const SplatPaint paint = paints[middles[row]];
            surface.xyz = vec3(shapes[middles[row]].depth, paint.owner + 1, paint.color.y >> 31);
        }
        if (all(lessThan(pixel, size))) {
            imageStore(colors, pixel, vec4(sums[row].rgb, 1.0 - sums[row].a));
            imageStore(surfaces, pixel, surface);
        }
    }
}

#endif
