// glTF's material as shaders read it. lambent/material.h says what the values mean.
#ifndef LAMBENT_SCENE_MATERIAL_RECORDS_H
#define LAMBENT_SCENE_MATERIAL_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// The constant `possible_maps` has a bit for each of these that any material of the scene has.
const uint map_base_color = 0;
const uint map_metallic_roughness = 1;
const uint map_normal = 2;
const uint map_occlusion = 3;
const uint map_emissive = 4;
const uint map_specular = 5;
const uint map_specular_color = 6;
const uint map_clearcoat = 7;
const uint map_clearcoat_roughness = 8;
const uint map_clearcoat_normal = 9;
const uint map_sheen_color = 10;
const uint map_sheen_roughness = 11;
const uint map_transmission = 12;
const uint map_thickness = 13;
const uint map_diffuse_transmission = 14;
const uint map_diffuse_transmission_color = 15;
const uint map_iridescence = 16;
const uint map_iridescence_thickness = 17;
const uint map_anisotropy = 18;
const uint map_count = 19;

// And `possible_layers` for each of these.
const uint layer_unlit = 1u << 0;
const uint layer_specular_glossiness = 1u << 1;
const uint layer_clearcoat = 1u << 2;
const uint layer_sheen = 1u << 3;
const uint layer_transmission = 1u << 4;
const uint layer_dispersion = 1u << 5;
const uint layer_diffuse_transmission = 1u << 6;
const uint layer_iridescence = 1u << 7;
const uint layer_anisotropy = 1u << 8;
const uint layer_volume = 1u << 9;
const uint layer_mask = 1u << 10;
const uint layer_blend = 1u << 11;
const uint layer_second_uvs = 1u << 12;
const uint layer_packed_occlusion = 1u << 13;  // it comes with the tap for metalness and roughness
const uint layer_billboard = 1u << 14;  // it faces the eye, is lit from any side, and fades out near other surfaces
const uint layer_caustic = 1u << 15;
const uint layer_decals = 1u << 16;  // no material has it: it is possible while the scene has any

struct Map {
    uint index;  // in the texture table
    uint uv_set;
    mat3x2 transform;
};

struct Material {
    uint layers;
    uint map_bits;
    uint program;          // which of the users' shaders it has; 0 for none
    uint first_parameter;  // of its shader, in the table of words
    vec4 base_color;
    vec3 emissive;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    float ior;
    float specular;
    vec3 specular_color;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    vec3 sheen_color;
    float sheen_roughness;
    float transmission;
    float thickness;
    vec3 absorption;  // per metre
    float dispersion;
    float diffuse_transmission;
    vec3 diffuse_transmission_color;
    float iridescence;
    float iridescence_ior;
    vec2 iridescence_thickness;
    float anisotropy;
    vec2 anisotropy_direction;
    Map maps[map_count];
};

// A decal, or a ball around a run of them. They are a tree in the order of its walk, so it needs no stack.
struct DecalNode {
    vec3 center_high;
    vec3 center_low;
    float radius;
    uint next;  // the node after all those below this one
    uint material;
    mat3 box_from_world;  // into a box from -0.5 to 0.5
    float least_cosine;
};

// Shading models, for deferred shading. A program with a BXDF of its own adds its index to the standard one.
const uint model_none = 0;  // nothing is there, or it is shaded forward
const uint model_standard = 1;
const uint last_model = 255;

END_SHARED

#endif
