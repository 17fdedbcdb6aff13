// Reads the surfels' light at any point of a surface.
#ifndef LAMBENT_SHADING_INPUTS_SURFELS_GLSL
#define LAMBENT_SHADING_INPUTS_SURFELS_GLSL

#include "render/base/sampling.glsl"
#include "render/base/sobol.glsl"
#include "render/base/view/view.glsl"
#include "render/shading/inputs/surfel_records.h"
#include "render/shading/lights/lights.glsl"

#ifndef FIELD_ACCESS
#define FIELD_ACCESS readonly
#endif

layout(set = 0, binding = 35) uniform FieldBlock {
    FieldShape field;
};
layout(set = 0, binding = 36) FIELD_ACCESS buffer BucketBlock {
    uint buckets[];  // one more than a surfel's index, or 0
};
layout(set = 0, binding = 37) FIELD_ACCESS buffer SurfelBlock {
    Surfel surfels[];
};

const uint no_surfel = ~0u;
// Walls lie at round numbers, and so must the borders of cells not.
const vec3 lattice_offset = vec3(0.382, 0.293, 0.414);

// A power of two.
float cell_size_at(vec3 position) {
    const float wanted =
        clamp(field.cell_per_metre * distance(position, field.eye), field.least_cell, field.greatest_cell);
    return uintBitsToFloat(floatBitsToUint(1.414 * wanted) & 0xff800000u);
}

uint axis_of(vec3 normal) {
    const vec3 lean = abs(normal) * vec3(1.0, 1.05, 0.95);
    return lean.y >= max(lean.x, lean.z) ? 1 : lean.x >= lean.z ? 0 : 2;
}

// Never 0.
uint key_of(vec3 position, vec3 normal, float size) {
    const uvec3 cell = whole(position / size + lattice_offset);
    const uint axis = axis_of(normal);
    const uint side = 2 * axis + uint(roll_to(normal, axis).z < 0.0);
    return hash_bits(hash_bits(hash_bits(cell.x + floatBitsToUint(size) + (side << 20)) + cell.y) + cell.z) | 1u << 31;
}

// Whether a point is of the surfel's own surface, with no wall between. For a flat wall the reciprocal of the distance
// is linear in the direction, so four of them tell.
bool belongs_to(uint index, vec3 position, vec3 normal, float size) {
    const mat3 frame = frame_about(unpack_direction(surfels[index].normal));
    const vec3 offset = (position - surfels[index].position) * frame / size;
    const vec4 nearness = unpack_color(surfels[index].nearness);
    const float bend = distance(normal, frame[2]);
    return bend < 1.0 && abs(offset.z) < 0.2 + 0.6 * bend * length(offset) &&
           dot(max(vec4(offset.xy, -offset.xy), 0.0), nearness) < 1.03;
}

// Of the cell with that key. If there is none, the vacancy is a bucket that one could take.
uint find_surfel(uint key, vec3 position, vec3 normal, float size, out uint vacancy) {
    uint found = no_surfel;
    vacancy = no_surfel;
    for (uint i = 0; i < probed_buckets && found == no_surfel; ++i) {
        const uint bucket = (key + i) & field.bucket_mask;
        const uint index = buckets[bucket] - 1;
        if (index == no_surfel) {
            if (vacancy == no_surfel) vacancy = bucket;
        } else if (surfels[index].key == key && belongs_to(index, position, normal, size)) {
            found = index;
        }
    }
    return found;
}

// Irradiance over pi. It is exact for the surfel's own normal, and for any other under even light.
vec3 bounce_at(uint index, vec3 normal) {
    const float turned = 1.0 - dot(normal, unpack_direction(surfels[index].normal));
    return max(normal * surfels[index].band1 + 0.25 * turned * surfels[index].band0, 0.0) / pi;
}

struct FieldSample {
    vec4 light;       // as relit() takes it; where no surfel covers, the sky is open
    uint surfel;      // of the point's own cell
    bool is_covered;  // by any surfel that has light
};

const FieldSample no_field = FieldSample(vec4(0.0, 0.0, 0.0, 1.0), no_surfel, false);

// With 4 taps it blends the nearest cells. A caller that averages many reads anyway may take 1.
FieldSample read_field(Hit hit, vec3 normal, uint taps) {
    FieldSample found = no_field;
    const vec3 position = hit.position + field.field_from_relative;
    const vec3 face = hit.face_normal;
    const float size = cell_size_at(position);
    // The nearer neighbour along each of the two axes that the surface runs along, reached within its plane.
    const uint axis = axis_of(face);
    const vec3 lean = roll_to(face, axis);
    const vec2 from_middle = fract(roll_to(position / size + lattice_offset, axis).xy) - 0.5;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (uint i = 0; i < taps; ++i) {
        const vec2 tap = vec2(i & 1, i >> 1);
        const vec2 across = size * tap * (1.02 * step(0.0, from_middle) - 0.51 - from_middle + 0.4 * sign(from_middle));
        const vec3 there = position + roll_to(vec3(across, -dot(across, lean.xy) / lean.z), axis == 2 ? 2 : 1 - axis);
        uint vacancy;
        const uint index = find_surfel(key_of(there, face, size), position, face, size, vacancy);
        if (i == 0) found.surfel = index;
        if (index != no_surfel && surfels[index].age > 0.0) {
            const vec2 share = mix(1.0 - abs(from_middle), abs(from_middle) + 1e-3, tap);
            sum += share.x * share.y * vec4(lighting.exposure * bounce_at(index, normal), surfels[index].sky);
            total += share.x * share.y;
        }
    }
    return total > 0.0 ? FieldSample(sum / total, found.surfel, true) : found;
}

#endif
