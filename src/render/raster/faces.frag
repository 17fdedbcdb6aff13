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

void main() {
    const uint cut = own_cut();
    const float depth = dot(in_position, view.forward);
    uint first;
    if (!find_faces(first) || has(cut >> cut_wall_shift, cut_wall_bits) ||
        depth < first_possible_wall(cut, fragment_ray()))
        return;

    // Caps are wound the other way round.
    uint64_t face = pack_face(depth, cut >> cut_solid_shift, gl_FrontFacing);
    for (uint i = 0; i <= region.layers && face != 0; ++i) {
        const uint64_t before = atomicMax(faces[first + i], face);
        if (i == region.layers && before == 0 && region.shortage != 0) {
            atomicAdd(counts[0].csg_overflows, 1);
            atomicOr(counts[0].csg_shortages, region.shortage);
        }
        face = min(face, before);
    }
}
