#version 460
// Fills one level of the patches: the finest from the faces, and any other from the one below it.
#include "render/base/compute.glsl"
#include "render/features/probes/faces.glsl"
#include "render/features/probes/records.h"

layout(local_size_x = 32) in;

layout(set = 2, binding = 1) buffer PatchBlock {
    Patch patches[];
};
layout(push_constant, scalar) uniform ParamBlock {
    uint first;
};

Patch sum = Patch(vec3(0.0), 0.0, vec3(0.0), vec3(0.0));

void add(Patch part) {
    sum.middle += part.solid_angle * part.middle;
    sum.solid_angle += part.solid_angle;
    sum.energy += part.energy;
    sum.centre_of_light += luminance(part.energy) * part.centre_of_light;
}

void add_texels(uint index) {
    const uint face = index >> 12;
    const uvec2 cell = 16 * (uvec2(index >> 8, index >> 10) & 3) + 4 * (uvec2(index >> 4, index >> 6) & 3) +
                       (uvec2(index, index >> 2) & 3);
    const uint taps = (face_side() + 63) / 64;
    for (uint i = 0; i < taps * taps; ++i) {
        const vec2 place = (cell + (vec2(i % taps, i / taps) + 0.5) / taps) / 32.0 - 1.0;
        const float nearness = inversesqrt(1.0 + dot(place, place));
        const vec3 direction = nearness * (axes_of_face(face) * vec3(place, 1.0));
        const float solid_angle = square(nearness / (32.0 * taps)) * nearness;
        add(Patch(direction, solid_angle, solid_angle * read_face(face, place), direction));
    }
}

void main() {
    if (first == first_fine_patch) {
        add_texels(thread_index());
    } else {
        for (uint i = 0; i < 16; ++i)
            add(patches[(first == 0 ? first_middle_patch : first_fine_patch) + 16 * thread_index() + i]);
    }
    sum.middle = normalize(sum.middle);
    sum.centre_of_light =
        dot(sum.centre_of_light, sum.centre_of_light) > 1e-30 ? normalize(sum.centre_of_light) : sum.middle;
    patches[first + thread_index()] = sum;
}
