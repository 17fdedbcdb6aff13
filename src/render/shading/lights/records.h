// The light in a view. Positions are relative, and all light is already exposed.
#ifndef LAMBENT_SHADING_LIGHTS_RECORDS_H
#define LAMBENT_SHADING_LIGHTS_RECORDS_H

#include "render/base/panorama/records.h"
#include "render/shading/lights/fog_records.h"
#include "render/shading/lights/shadow_records.h"

BEGIN_SHARED

// The constant `sources` says which of these there are.
const uint source_sky = 1u << 0;
const uint source_hemisphere = 1u << 1;
const uint source_suns = 1u << 2;
const uint source_sun_shadows = 1u << 3;
const uint source_lamps = 1u << 4;
const uint source_lamp_shadows = 1u << 5;
const uint source_probes = 1u << 6;
const uint source_mirrors = 1u << 7;
const uint source_fog = 1u << 8;
const uint source_height_fog = 1u << 9;
const uint source_ssao = 1u << 10;
const uint source_ssr = 1u << 11;
const uint source_traced_shadows = 1u << 12;
const uint source_caustics = 1u << 13;
const uint source_caustics_at_hits = 1u << 14;  // of rays, where the screen shows those
const uint source_backdrop = 1u << 15;          // what transmissive surfaces show
const uint source_surfels = 1u << 16;
// Under these two, an opaque surface leaves that light out, and says how it would answer it.
const uint source_diffuse_rays = 1u << 17;
const uint source_specular_rays = 1u << 18;
const uint source_glass_rays = 1u << 19;
const uint source_area_lamps = 1u << 20;
const uint source_lights_2d = 1u << 24;
const uint source_shadows_2d = 1u << 25;
const uint source_only_2d = 1u << 26;  // meshes are lit as sprites are

struct Sun {
    vec3 direction;  // to it
    vec3 illuminance;
    float sine;  // of its angular radius
    uint casts_shadows;
    uint is_of_sky;
    SunShadow shadow;
};

const uint no_shadow = ~0u;

const uint shape_ball = 0;
const uint shape_rectangle = 1;
const uint shape_disc = 2;

// A point, a spot or an area light.
struct Lamp {
    vec3 position;
    float inverse_range_squared;
    vec3 intensity;
    uint shadow;
    vec4 cone;     // its dot product with (the direction to the lamp, 1) is 0 at the rim and 1 at the inner angle
    vec4 sphere;   // around all that it lights
    float radius;  // of its source
    uint number;   // among the view's lights, with the suns first
    uint casts_shadows;
    uint shape;
    mat2x3 half_axes;  // of an area light
    uint is_visible;
};

// The screen is cut into tiles, and each tile into slices of depth: the clusters. Tiles come in square blocks. A block
// lists the lamps that may touch it, 32 to a word, and each of its clusters has a bit for each of those.
const uint block_shift = 2;
const uint tiles_per_block = 1u << (2 * block_shift);
const uint slice_count = 32;
const uint no_lamp = ~0u;

struct ClusterBlock {
    uint first_word;
    uint word_count;
};

struct ClusterGrid {
    uint tile_shift;  // a tile's side is 2 to this power, in pixels
    uint block_columns;
    uint word_count;
    float slice_scale;  // a depth's slice is its log2 times this, plus the offset
    float slice_offset;
};

// Where a point lies in the image of ambient occlusion.
struct OcclusionMap {
    mat4 texel_from_relative;  // x and y are over w; z is the depth in metres
    vec2 size;
    float texel_size;  // metres, where w is 1
};

struct Lighting {
    SkyLevels sky_levels;
    vec2 sky_turn;       // cosine and sine
    float sky_rotation;  // the same, in whole turns
    float sky_scale;
    float sky_reflection;
    vec3 ambient;
    vec3 hemisphere;  // added to the ambient term above the horizon, and taken from it below
    float exposure;
    float direct_occlusion;
    float scene_size;           // metres across
    float roughest_reflection;  // that has rays of its own
    uint sun_count;
    uint lamp_count;
    uint area_lamp_count;  // they come first
    uint probe_count;
    uint shadow_filter_radius;  // texels
    vec2 lamp_atlas_texel;      // in its UVs
    ClusterGrid clusters;
    OcclusionMap occlusion;
    // Unless the sky is the background: what glass shows in its place, and whether a highlight then covers that.
    uint shows_background;
    vec3 background;
    uint has_glare;
    Fog fog;
    HeightFog height_fog;
};

END_SHARED

#endif
