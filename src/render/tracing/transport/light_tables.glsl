// Samples the sky and emissive triangles.
#ifndef LAMBENT_TRACING_TRANSPORT_LIGHT_TABLES_GLSL
#define LAMBENT_TRACING_TRANSPORT_LIGHT_TABLES_GLSL

#include "render/base/panorama/panorama.glsl"
#include "render/base/panorama/records.h"
#include "render/base/sobol.glsl"
#include "render/shading/lights/light.glsl"
#include "render/shading/material/bxdf.glsl"
#include "render/tracing/surface.glsl"
#include "render/tracing/transport/records.h"

layout(constant_id = 111) const bool has_emissive_meshes = false;

layout(set = 2, binding = 2) uniform sampler2D panorama;
// One table after another: the sky's entries, each of which names a cell; how many of those each cell has; an
// EmissiveMesh for each instance; and their triangles' probabilities.
layout(set = 2, binding = 3) readonly buffer LightTableBlock {
    uint light_tables[];
};
const uint first_sky_cell = sky_table_size;
const uint first_emissive_mesh = first_sky_cell + sky_rows * sky_columns;

EmissiveMesh emissive_mesh(uint slot) {
    const uint at = first_emissive_mesh + 3 * slot;
    return EmissiveMesh(uintBitsToFloat(light_tables[at]), light_tables[at + 1], light_tables[at + 2]);
}

float emissive_triangle(uint index) {
    return uintBitsToFloat(light_tables[first_emissive_mesh + 3 * globals.slot_count + index]);
}

// The power heuristic (Veach and Guibas 1995).
float mis_weight(float own_pdf, float other_pdf) {
    return own_pdf > 0.0 ? 1.0 / (1.0 + square(other_pdf / own_pdf)) : 1.0;
}

// Paths would hardly ever find a part of the sky that is sampled more densely than this, so it is treated as a sun.
const float sun_like = 100.0;

vec3 sky_at(vec2 uv) {
    return lighting.sky_scale * textureLod(panorama, uv, 0.0).rgb;
}

float sky_pdf(uint cell, vec3 direction) {
    const float per_entry = float(sky_samples * sky_rows * sky_columns) / sky_table_size / (2.0 * pi * pi);
    return per_entry * light_tables[first_sky_cell + cell] / max(length(direction.xz), 1e-6);
}

LightSample sample_sky(uint stratum, vec2 u) {
    const uint entry = min(uint((stratum + u.x) * (sky_table_size / sky_samples)), sky_table_size - 1);
    const uint cell = light_tables[entry];
    const vec2 within = vec2(u.y, (hash_bits(floatBitsToUint(u.y) + entry) >> 8) * (1.0 / (1 << 24)));
    const vec2 uv = (vec2(cell % sky_columns, cell / sky_columns) + within) / vec2(sky_columns, sky_rows);
    const vec3 direction = direction_in_panorama(uv, lighting.sky_rotation);
    const float pdf = sky_pdf(cell, direction);
    return pdf > 0.0 ? LightSample(direction, endless, sky_at(uv) / pdf, pdf) : no_sample;
}

// What a path gets as it leaves the scene. The pdfs are those of Path.
vec3 light_from_afar(vec3 direction, float pdf, float pdf_before_glass) {
    const vec3 ambient = lighting.ambient + sign(direction.y) * lighting.hemisphere;
    if (!has(sources, source_sky)) return ambient;
    const vec2 uv = place_in_panorama(direction, lighting.sky_rotation);
    const uvec2 cell =
        min(uvec2(vec2(fract(uv.x), uv.y) * vec2(sky_columns, sky_rows)), uvec2(sky_columns, sky_rows) - 1);
    const float own_pdf = sky_pdf(cell.y * sky_columns + cell.x, direction);
    return ambient + sky_at(uv) * mis_weight(own_pdf > sun_like ? pdf_before_glass : pdf, own_pdf);
}

vec3 emitted_by(RaySurface at) {
    Bxdf b;
    b.to_eye = at.hit.to_eye;
    return lighting.exposure * at.s.emissive *
           (has_layer(material_of(at.hit), layer_clearcoat) ? add_clearcoat(b, at.s) : 1.0);
}

// Of a point that is seen from that far.
float emissive_pdf(RayHit point, RaySurface at, float distance) {
    const EmissiveMesh mesh = emissive_mesh(point.slot);
    if (mesh.triangle_count == 0) return 0.0;
    const uint triangle = mesh.first_triangle + point.triangle;
    const float probability =
        (mesh.cumulative - (point.slot > 0 ? emissive_mesh(point.slot - 1).cumulative : 0.0)) *
        (emissive_triangle(triangle) - (point.triangle > 0 ? emissive_triangle(triangle - 1) : 0.0));
    return probability * square(distance) / max(at.area * dot(at.hit.face_normal, at.hit.to_eye), 1e-30);
}

// Sets `index` to the first of `count` for which a rising expression in it exceeds u.
#define BISECT(index, count, rising, u)                             \
    index = 0;                                                      \
    for (uint low = 0, high = count - 1; low < high; index = low) { \
        index = (low + high) / 2;                                   \
        if (rising > u) {                                           \
            high = index;                                           \
        } else {                                                    \
            low = index + 1;                                        \
        }                                                           \
    }

LightSample sample_emissive(vec3 position, vec2 choice, vec2 u) {
    RayHit point = miss_at(0.0);
    BISECT(point.slot, globals.slot_count, emissive_mesh(point.slot).cumulative, choice.x)
    const EmissiveMesh mesh = emissive_mesh(point.slot);
    BISECT(point.triangle, mesh.triangle_count, emissive_triangle(mesh.first_triangle + point.triangle), choice.y)
    point.weights = sqrt(u.x) * vec2(u.y, 1.0 - u.y);

    const vec3 offset = position_of(point) - position;
    const RaySurface at = surface_at(Ray(position, safe_normalize(offset)), point, 0.0);
    const float pdf = emissive_pdf(point, at, length(offset));
    if (at.is_hole || at.s.unlit || !(pdf > 0.0)) return no_sample;
    // The ray must stop short of it, however flat it comes in.
    const float gap = 4.0 * at.margin / max(dot(at.hit.face_normal, at.hit.to_eye), 1e-3) + 1e-4 * length(offset);
    return LightSample(-at.hit.to_eye, length(offset) - gap, at.s.alpha * emitted_by(at) / pdf, pdf);
}

#endif
