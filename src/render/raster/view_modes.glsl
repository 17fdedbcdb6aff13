#ifndef LAMBENT_RASTER_VIEW_MODES_GLSL
#define LAMBENT_RASTER_VIEW_MODES_GLSL

#include "render/base/hues.glsl"
#include "render/raster/view_mode_records.h"
#include "render/shading/shade.glsl"

layout(constant_id = 105) const uint view_mode = mode_lit;

bool is_tile_border(Hit hit) {
    return any(equal(uvec2(hit.pixel) & ((1u << lighting.clusters.tile_shift) - 1), uvec2(0)));
}

// Blue for none, then cyan, green, yellow, orange, red and white for 1, 2, 4, 8, 16 and 32 or more.
vec3 heat(uint count) {
    const vec3 stops[] = {vec3(0.05, 0.05, 0.3),
                          vec3(0.0, 0.6, 0.9),
                          vec3(0.1, 0.8, 0.2),
                          vec3(0.95, 0.9, 0.1),
                          vec3(1.0, 0.5, 0.0),
                          vec3(0.9, 0.0, 0.0),
                          vec3(1.0)};
    const float place = count == 0 ? 0.0 : min(1.0 + log2(float(count)), 5.999);
    return mix(stops[uint(place)], stops[uint(place) + 1], fract(place));
}

vec3 show_lamps(Hit hit, float relief) {
    const Cluster cluster = cluster_at(hit);
    uint count = 0;
    vec3 hues = vec3(0.0);
    vec3 colors = vec3(0.0);
    float visibility = 1.0;
    FOR_EACH_LAMP(i, cluster, own_mask) {
        const Lamp lamp = lamps[i];
        ++count;
        hues += hue_of(i, lamp.cone.xyz == vec3(0.0) ? 0.0 : 0.5);
        if (evaluate_lamp(lamp, hit.position).illuminance == vec3(0.0)) continue;
        colors += 0.5 * lamp.intensity / max_of(lamp.intensity);
        if (view_mode == mode_point_shadows) visibility *= lamp_visibility(lamp, hit, false);
    }
    switch (view_mode) {
        case mode_light_count: return vec3(count / 10.0);
        case mode_light_colors: return colors;
        case mode_point_shadows: return vec3(visibility);
        case mode_light_complexity: return heat(count) * relief * (is_tile_border(hit) ? 0.6 : 1.0);
        default: return relief * (count == 0 ? vec3(0.1) : hues / count);
    }
}

vec3 show_cascades(Hit hit) {
    if (!has(sources, source_sun_shadows)) return vec3(1.0);
    const uint count = suns[0].shadow.cascade_count;
    if (view_mode == mode_first_cascade) return vec3(sun_visibility(0, hit, min(count, 1), false));
    const vec3 tints[] = {vec3(1.0, 0.4, 0.4), vec3(0.4, 1.0, 0.4), vec3(0.4, 0.5, 1.0), vec3(1.0, 1.0, 0.4)};
    vec3 tint = vec3(1.0);
    for (uint i = count; i-- > 0;) tint = mix(tint, tints[i], cascade_share(suns[0].shadow.cascades[i], hit.depth));
    return tint * mix(0.3, 1.0, sun_visibility(0, hit, count, false));
}

vec3 srgb_from_linear(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

// As it should appear in the picture.
vec3 diagnose(Hit hit, SurfaceOutput s) {
    const float relief = 0.4 + 0.6 * abs(dot(hit.smooth_normal, hit.to_eye));
    const uvec2 tile = uvec2(hit.pixel) >> lighting.clusters.tile_shift;
    const uint slice = uint(slice_at(hit.depth));
    switch (view_mode) {
        case mode_grid: return vec3(is_tile_border(hit) ? 1.0 : 0.1);
        case mode_cluster_index: return vec3(uvec3(tile, slice) & 255u) / 255.0;
        case mode_tiles: return vec3(((tile.x ^ tile.y) & 1) == 0 ? 0.25 : 0.75);
        case mode_normals: return 0.5 * hit.smooth_normal + 0.5;
        case mode_first_cascade:
        case mode_cascades: return show_cascades(hit);
        case mode_wireframe: return vec3(0.9);
        case mode_hidden_edges: return vec3(0.3);
        case mode_albedo: return srgb_from_linear(saturate(s.albedo));
        case mode_roughness: return vec3(s.roughness);
        case mode_metallic: return vec3(s.metallic);
        case mode_shading_normals: return 0.5 * safe_normalize(s.normal) + 0.5;
        case mode_occlusion: return vec3(screen_visibility(hit));
        case mode_depth_slices: return relief * hue_of(slice, 0.0);
        default: return show_lamps(hit, relief);
    }
}

bool mode_shades() {
    return view_mode == mode_lit || view_mode == mode_lit_wireframe || view_mode == mode_cluster_grid ||
           view_mode == mode_sky_specular || view_mode == mode_reflections;
}

// Draws the mode's lines over the light of a surface.
vec3 overlay(Shading shading, Hit hit) {
    const vec3 light = shading.light;
    const vec3 contrast = vec3(dot(light, vec3(1.0)) > 0.5 ? 0.0 : 1.0);
    if (view_mode == mode_sky_specular) return shading.specular.light;
    if (view_mode == mode_lit_wireframe) return mix(min(light, 1.0), contrast, 0.6);
    if (view_mode != mode_cluster_grid) return light;
    const float slice = slice_at(hit.depth);
    const float contour = slice == 0.0 ? 0.0 : saturate(1.0 - abs(slice - round(slice)) / max(fwidth(slice), 1e-6));
    return mix(is_tile_border(hit) ? mix(min(light, 1.0), contrast, 0.4) : light, vec3(1.0, 0.5, 0.0), contour);
}

#endif
