// Samples the sky and emissive triangles.
#ifndef LAMBENT_TRACING_TRANSPORT_LIGHT_TABLES_GLSL
#define LAMBENT_TRACING_TRANSPORT_LIGHT_TABLES_GLSL

#include "render/base/panorama/panorama.glsl"
#include "render/base/panorama/records.h"
#include "render/base/sobol.glsl"
#include "render/shading/lights/light.glsl"
#include "render/shading/material/bxdf.glsl"
#include "render/tracing/surface.glsl"
#include "render/tracing/transport/light_tree.glsl"

layout(constant_id = 111) const bool has_emissive_meshes = false;

layout(set = 2, binding = 2) uniform sampler2D panorama;
const uint first_sky_cell = sky_table_size;

EmissiveMesh emissive_mesh(uint slot) {
    const uint at = table_places.meshes + 3 * slot;
    return EmissiveMesh(light_tables[at], light_tables[at + 1], light_tables[at + 2]);
}

TriangleRun triangle_run(uint index) {
    const uint at = table_places.runs + 4 * index;
    return TriangleRun(light_tables[at], light_tables[at + 1], light_tables[at + 2], light_tables[at + 3]);
}

// The share of a mesh's area that its first so many triangles have.
float area_before(EmissiveMesh mesh, uint count) {
    return count == 0 ? 0.0 : uintBitsToFloat(light_tables[table_places.triangles + mesh.first_triangle + count - 1]);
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

// Of a point that is seen from that far, if its run is picked with that probability.
float emissive_pdf(RayHit point, RaySurface at, float distance, TriangleRun run, float probability) {
    const EmissiveMesh mesh = emissive_mesh(point.slot);
    probability *= (area_before(mesh, point.triangle + 1) - area_before(mesh, point.triangle)) /
                   max(area_before(mesh, run.first + run.count) - area_before(mesh, run.first), 1e-30);
    return probability * square(distance) / max(at.area * dot(at.hit.face_normal, at.hit.to_eye), 1e-30);
}

float emissive_pdf(RayHit point, RaySurface at, float distance) {
    const EmissiveMesh mesh = emissive_mesh(point.slot);
    if (mesh.run_length == 0) return 0.0;
    const TriangleRun run = triangle_run(mesh.first_run + point.triangle / mesh.run_length);
    const Receiver receiver = Receiver(at.hit.position + distance * at.hit.to_eye, vec3(0.0));
    return emissive_pdf(point, at, distance, run, probability_of(table_places.emissive, run.node, receiver));
}

// It may leave out the backs of one-sided triangles, which mostly lie inside their own mesh.
LightSample sample_emissive(vec3 position, vec2 choice, vec2 u, bool skips_backs) {
    float probability;
    const TriangleRun run =
        triangle_run(pick_light(table_places.emissive, Receiver(position, vec3(0.0)), choice.x, probability));
    const EmissiveMesh mesh = emissive_mesh(run.slot);
    const float share = mix(area_before(mesh, run.first), area_before(mesh, run.first + run.count), choice.y);
    RayHit point = miss_at(0.0);
    point.slot = run.slot;
    point.triangle = run.first;
    for (uint last = run.first + run.count - 1; point.triangle < last;) {
        const uint middle = (point.triangle + last) / 2;
        if (area_before(mesh, middle + 1) > share) {
            last = middle;
        } else {
            point.triangle = middle + 1;
        }
    }
    point.weights = sqrt(u.x) * vec2(u.y, 1.0 - u.y);

    const vec3 offset = position_of(point) - position;
    const RaySurface at = surface_at(Ray(position, safe_normalize(offset)), point, 0.0);
    const float pdf = emissive_pdf(point, at, length(offset), run, probability);
    if (at.is_hole || at.s.unlit || !(pdf > 0.0)) return no_sample;
    if (skips_backs && !at.is_front && !has(ray_targets[point.slot].flags, target_double_sided)) return no_sample;
    // The ray must stop short of it, however flat it comes in.
    const float gap = 4.0 * at.margin / max(dot(at.hit.face_normal, at.hit.to_eye), 1e-3) + 1e-4 * length(offset);
    return LightSample(-at.hit.to_eye, length(offset) - gap, at.s.alpha * emitted_by(at) / pdf, pdf);
}

#endif
