#version 460
// Sorts a face into its pixel's list. Whatever order they come in, the nearest stay.
#define WRITES_FACES
#define CUT
#undef CAP
#include "render/base/records.h"
#include "render/csg/cutters.glsl"
#include "render/raster/faces.glsl"
#include "render/raster/fragment.glsl"

layout(set = 2, binding = 3) buffer CountBlock {
    Counts counts[];
};

// Faces before this say nothing of any cap, and so need no room.
float first_possible_wall(uint cut, Ray ray) {
    const uvec2 range = cutter_sets[cut & cut_set_bits];
    float first = never;
    for (uint i = range.x; i < range.y; ++i) {
        const Cutter cutter = cutters[i];
        const vec2 span = span_in(cutter, ray_for(cutter, ray));
        const bool is_at_exit = cutter.subtracts != 0 && cutter.shape < shape_custom && !has(cut, cut_two_sided);
        if (span.y > region.nearest) first = min(first, is_at_exit ? span.y : span.x);
    }
    return first;
}

// Each place keeps the greater of what it had and what comes, and hands the other on. Returns true for the one face
// that is first to reach the list's last place.
#ifdef LACKS_INT64_ATOMICS
// The faces are drawn twice: first their depths are sorted, and then their low words, among the places of one depth.
layout(constant_id = 0) const bool has_depths = false;

bool insert_face(uint first, uvec2 face) {
    for (uint i = 0; i <= region.layers && face.y != 0; ++i) {
        if (has_depths) {
            if (faces[first + i].y < face.y) break;
            if (faces[first + i].y == face.y) face.x = min(face.x, atomicMax(faces[first + i].x, face.x));
            continue;
        }
        face.y = min(face.y, atomicMax(faces[first + i].y, face.y));
        if (i == region.layers) return face.y == 0;
    }
    return false;
}
#else
bool insert_face(uint first, uvec2 words) {
    uint64_t face = packUint2x32(words);
    for (uint i = 0; i <= region.layers && face != 0; ++i) {
        face = min(face, atomicMax(faces[first + i], face));
        if (i == region.layers) return face == 0;
    }
    return false;
}
#endif

void main() {
    const uint cut = own_cut();
    const float depth = dot(in_position, view.forward);
    uint first;
    if (!find_faces(first) || has(cut >> cut_wall_shift, cut_wall_bits) ||
        depth < first_possible_wall(cut, fragment_ray()))
        return;

    // Caps are wound the other way round.
    if (insert_face(first, pack_face(depth, cut >> cut_solid_shift, gl_FrontFacing)) && region.shortage != 0) {
        atomicAdd(counts[0].csg_overflows, 1);
        atomicOr(counts[0].csg_shortages, region.shortage);
    }
}
