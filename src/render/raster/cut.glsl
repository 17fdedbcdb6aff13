// What a cut does to a fragment: it clips that of a surface, and moves that of a cap to the cutter's wall.
#ifndef LAMBENT_RASTER_CUT_GLSL
#define LAMBENT_RASTER_CUT_GLSL

#include "render/csg/cap_surface.glsl"
#include "render/raster/faces.glsl"
#include "render/raster/varyings.glsl"
#include "render/shading/material/table.glsl"

uint own_cut() {
    return lanes_share_material ? subgroupBroadcastFirst(in_cut) : in_cut;
}

#ifdef CAP
// The depth test is against what the same geometry wrote before.
layout(constant_id = 107) const bool tests_own_depth = false;

// The stretch of its solid that a back face closes. It starts at the front face that matches it, or with none, at the
// eye. It is empty if the pixel had no room for the face.
vec2 span_before(float depth, uint solid) {
    uint first;
    if (!find_faces(first)) return no_span;
    uint own = 0;
    float error = never;
    int turns = 0;
    uint count = 0;
    for (; count <= region.layers && faces[first + count].y != 0; ++count) {
        const Face face = unpack_face(faces[first + count]);
        if (face.solid != solid) continue;
        turns += face.turns;
        if (face.turns < 0 || abs(face.depth - depth) >= error) continue;
        own = count;
        error = abs(face.depth - depth);
    }
    if (error > 1e-4 * (abs(depth) + abs(region.nearest))) return no_span;

    for (int open = 1; own-- > 0;) {
        const Face face = unpack_face(faces[first + own]);
        if (face.solid == solid) open += face.turns;
        if (open == 0) return vec2(face.depth, depth);
    }
    // On an outline, rounding can put a back face before its front one.
    return turns > 0 || count > region.layers ? vec2(region.nearest, depth) : no_span;
}

bool find_cap(uint cut, Ray ray, vec2 span, out Wall wall) {
    wall.t = max(span.x, region.nearest);
    if (view.oblique.xyz != vec3(0.0))
        wall.t = max(wall.t, -dot(view.oblique, vec4(ray.origin, 1.0)) / dot(view.oblique.xyz, ray.direction));
    for (uint skipped = cut >> cut_wall_shift & cut_wall_bits, i = 0; i < 2 * cut_wall_bits + 2 && wall.t < span.y;
         ++i) {
        wall = next_wall(cut & cut_set_bits, ray, wall.t, span.y);
        if (wall.t < span.y && (wall.faces_origin || has(cut, cut_two_sided)) && skipped-- == 0) return true;
    }
    return false;
}

bool apply_cut(inout Hit hit, inout SurfaceInput i, inout float stored_depth) {
    const uint cut = own_cut();
    const Ray ray = fragment_ray();
    Wall wall;
    if (!find_cap(cut, ray, span_before(hit.depth, cut >> cut_solid_shift), wall)) return false;
    move_to_cap(cut, wall, ray, hit, i);

    const vec2 clip = (view.clip_from_relative * vec4(hit.position, 1.0)).zw;
    stored_depth = clip.x / clip.y;
    // Two pipelines need not round alike.
    gl_FragDepth = min(stored_depth * (tests_own_depth ? 1.000004 : 1.0), 1.0);
    return stored_depth >= 0.0;
}
#else
bool apply_cut(Hit hit, SurfaceInput i, float stored_depth) {
    const Ray ray = fragment_ray();
    return !is_cut_away(own_cut() & cut_set_bits, ray.origin + hit.depth * ray.direction);
}
#endif

#endif
