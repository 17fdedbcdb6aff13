// Runs the material where a ray has hit: what raster/fragment.glsl is to a fragment.
#ifndef LAMBENT_TRACING_SURFACE_GLSL
#define LAMBENT_TRACING_SURFACE_GLSL

#include "render/csg/records.h"
#include "render/shading/hooks.glsl"
#include "render/shading/material/tangents.glsl"
#include "render/tracing/backends/hit.glsl"
#include "render/tracing/targets.glsl"

#ifdef CUT
#include "render/csg/cutters.glsl"

#include "render/csg/cap_surface.glsl"
#endif

layout(constant_id = 100) const uint carried = 0;

struct RaySurface {
    Hit hit;  // its eye is the ray's origin
    SurfaceOutput s;
    vec2 uv;
    bool is_front;
    bool is_hole;
    float area;    // of the triangle
    float margin;  // metres off the surface, from where a ray is sure not to find it again
};

Vertex pull_corner(RayTarget target, Streams streams, uint corner) {
    const uint index = ray_word(target.indices + corner);
    Vertex vertex = pull_vertex(streams, index, carried | carries_surface);
    if (has(ray_features, has_displaced) && target.positions != 0) {
        vertex.position = ray_vec3(target.positions + 3 * index);
        vertex.normal = ray_vec3(target.normals + 3 * index);
    }
    return vertex;
}

// Along the world's axes, from the instance's origin.
mat3 corners_of(RayHit point) {
    const Instance instance = instance_at(point.slot);
    const Streams streams = geometries[instance.geometry].streams;
    mat3 corners;
    for (uint i = 0; i < 3; ++i)
        corners[i] = pull_corner(ray_targets[point.slot], streams, 3 * point.triangle + i).position;
    return instance.axes * corners;
}

// Relative.
vec3 position_of(RayHit point) {
    return corners_of(point) * vec3(1.0 - point.weights.x - point.weights.y, point.weights) +
           relative_translation(instance_at(point.slot));
}

bool faces_ray(RayHit point, Ray ray) {
    const mat3 corners = corners_of(point);
    return (dot(cross(corners[1] - corners[0], corners[2] - corners[0]), ray.direction) < 0.0) !=
           has(instance_at(point.slot).material, instance_mirrored);
}

// Where a relative point is on the screen, or the nearest pixel to that.
vec2 pixel_at(vec3 position) {
    const vec4 clip = view.clip_from_relative * vec4(position, 1.0);
    return clamp((0.5 * clip.xy / max(clip.w, 1e-12) + 0.5) * view.size, vec2(0.0), view.size - 0.5);
}

// A CPU goes through the materials of the invocations that run together one by one. A record and its textures are then
// the same for all that read them, and are read once.
layout(constant_id = 112) const bool takes_materials_in_turn = false;

bool run_surfaces(Hit hit, float uv_footprint, bool is_front, SurfaceInput i, inout SurfaceOutput o) {
    if (!takes_materials_in_turn) return run_surface(hit, uv_footprint, is_front, i, o);
    bool is_kept = true;
    for (bool is_waiting = true; is_waiting;) {
        const uint flags = subgroupBroadcastFirst(hit.flags);
        if (flags != hit.flags) continue;
        Hit shared_hit = hit;
        shared_hit.flags = flags;
        is_kept = run_surface(shared_hit, uv_footprint, is_front, i, o);
        is_waiting = false;
    }
    return is_kept;
}

// The ray's cone is that many metres wide at the hit, which chooses the levels of textures (Akenine-Möller et al.
// 2019).
RaySurface surface_at(Ray ray, RayHit found, float width) {
    const Instance instance = instance_at(found.slot);
    const Streams streams = geometries[instance.geometry].streams;
    const RayTarget target = ray_targets[found.slot];
    const Vertex a = pull_corner(target, streams, 3 * found.triangle);
    const Vertex b = pull_corner(target, streams, 3 * found.triangle + 1);
    const Vertex c = pull_corner(target, streams, 3 * found.triangle + 2);
#define STEP(to, field) (to.field - a.field)
#define BLEND(field) (a.field + (found.weights.x * STEP(b, field) + found.weights.y * STEP(c, field)))

    const float handedness = has(instance.material, instance_mirrored) ? -1.0 : 1.0;
    const mat2x3 edges = instance.axes * mat2x3(STEP(b, position), STEP(c, position));
    const vec3 face = handedness * cross(edges[0], edges[1]);
    const vec3 normal = handedness * safe_normalize(cofactor(instance.axes) * BLEND(normal));
    const vec3 offset = instance.axes * BLEND(position);
    const vec3 translation = relative_translation(instance);

    RaySurface at;
    at.is_front = dot(face, ray.direction) < 0.0;
    at.area = 0.5 * length(face);
    // Rounding grows with each of these (Wächter and Binder 2019).
    at.margin = 1e-6 * max_of(abs(offset) + abs(translation) + abs(ray_space_shift()) + abs(edges[0]) + abs(edges[1]));
    const float side = at.is_front ? 1.0 : -1.0;
    const vec3 position = offset + translation;
    const vec3 face_normal = side * safe_normalize(face);
    at.hit = Hit(position, face_normal, normal == vec3(0.0) ? face_normal : side * normal, -ray.direction,
                 pixel_at(position), dot(position, view.forward), instance.material, 0.0);

    const vec4 region = has(carried, carries_regions) ? instance.region : vec4(0.0, 0.0, 1.0, 1.0);
    const vec4 uvs = BLEND(uvs);
    const mat2 uv_steps = mat2(region.zw * STEP(b, uvs.xy), region.zw * STEP(c, uvs.xy));
    SurfaceInput i = SurfaceInput(position + view.origin_low + view.origin_high, at.hit.smooth_normal, at.hit.to_eye,
                                  region.xy + region.zw * uvs.xy, uvs.zw, vec4(1.0),
                                  mat3(vec3(0.0), vec3(0.0), at.hit.smooth_normal), place_in_picture(at.hit.pixel),
                                  at.hit.depth, longest_axis(instance.axes), vec2(0.5));
    if (has(carried, carries_colors)) i.color = BLEND(color) * unpack_color(instance.color);
    if (has(carried, carries_tangents)) {
        const vec4 tangent = BLEND(tangent);
        i.tbn =
            tangent_frame(i.worldNormal, side,
                          vec4(safe_normalize(instance.axes * tangent.xyz), handedness * tangent.w), edges, uv_steps);
    }
#undef STEP
#undef BLEND

    const float seen_area = max(abs(dot(face, ray.direction)), 1e-30);
    float uv_footprint = width == 0.0 ? 0.0 : width * sqrt(abs(determinant(uv_steps)) / seen_area);
    bool is_cut_away_here = false;
#ifdef CUT
    is_cut_away_here = has(target.flags, target_cut) && is_cut_away(instance.cut & cut_set_bits, position);
    if (found.wall != 0) {
        at.is_front = has(found.wall, 1);
        move_to_cap(instance.cut, Wall(found.distance, (found.wall >> 1) - 1, at.is_front), ray, at.hit, i);
        at.hit.pixel = pixel_at(at.hit.position);
        at.margin = 32.0 * at.margin + 2e-6 * found.distance;
        uv_footprint = has(instance.cut, cut_mapped) ? width : 0.0;
    }
#endif
    at.uv = i.uv;
    at.s = plain_surface(i.tbn);
    const bool is_kept = run_surfaces(at.hit, uv_footprint, at.is_front, i, at.s);
    // One that was made from derivatives has no length here.
    if (!(dot(at.s.normal, at.s.normal) > 0.0)) at.s.normal = i.worldNormal;
    at.is_hole =
        is_cut_away_here || !is_kept ||
        (has_layer(material_of(at.hit), layer_mask) && at.s.alpha < materials[material_of(at.hit)].alpha_cutoff);
    at.s.alpha = has_layer(material_of(at.hit), layer_blend) ? saturate(at.s.alpha) : 1.0;
    at.s.unlit = at.s.unlit || has(instance.material, instance_unlit);
    return at;
}

// A ray that goes on from a surface, on either side.
Ray leave(RaySurface at, vec3 direction) {
    const float side = dot(direction, at.hit.face_normal) < 0.0 ? -1.0 : 1.0;
    return Ray(at.hit.position + side * at.margin * at.hit.face_normal, direction);
}

#endif
