// What shaders know of the scene that rays see.
#ifndef LAMBENT_TRACING_RECORDS_H
#define LAMBENT_TRACING_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// Each instance is of one kind, and a ray names the kinds that it can hit. An instance that casts shadows also has its
// kind's bit shifted up. The constant `ray_features` has the bits of all that the scene holds.
const uint kind_solid = 1u << 0;
const uint kind_clear = 1u << 1;         // blended or transmissive
const uint kind_alpha_tested = 1u << 2;  // the alpha test or a CSG cut may reject a hit on it
const uint kind_cap = 1u << 3;           // the copy of a cut mesh that tells where its inside is
const uint caster_shift = 4;
const uint every_kind = kind_solid | kind_clear | kind_alpha_tested | kind_cap;
const uint every_caster = every_kind << caster_shift;
const uint has_displaced = 1u << 8;
const uint has_backed = 1u << 9;  // geometry, whose back faces no ray hits

// What a hit needs beside its Instance, in the same slot.
struct RayTarget {
    uint indices;    // in the words
    uint positions;  // likewise, in the mesh's space; 0 unless it is displaced
    uint normals;
    uint flags;
};

const uint target_double_sided = 1u << 0;
const uint target_cut = 1u << 1;

// The part of a pass over tiles that one dispatch does.
struct Slice {
    uint first_tile;
    uint tile_count;
    uint first_step;  // of each invocation's loop
    uint end_step;
    uint is_scrambled;
};

const uint scrambled_runs = 64;

struct DisplaceParams {
    uint vertex_count;  // of each instance
};

// For cast.comp. A direction is a unit long.
struct CastRay {
    vec3 origin;  // relative
    vec3 direction;
    float reach;
};

struct CastResult {
    float distance;  // negative for a miss
    vec3 normal;     // of the face, on the ray's side
    vec3 color;      // the albedo, or the transmittance
    uint slot;       // of the instance
};

const uint cast_any = 0;
const uint cast_closest = 1;
const uint cast_surface = 2;
const uint cast_transmittance = 3;

END_SHARED

#endif
