// All that a user's shader may name, around that shader. docs/materials.md lists it.
#ifndef LAMBENT_SHADING_INTERFACE_GLSL
#define LAMBENT_SHADING_INTERFACE_GLSL

#include "render/scene/scene.glsl"
#include "render/shading/ambient.glsl"
#include "render/shading/inputs/sun_shadows.glsl"
#include "render/shading/material/gltf.glsl"

layout(set = 0, binding = 22) readonly buffer ParameterBlock {
    uint parameter_words[];
};

// Users' code has its uniforms and its context in globals. These are for it alone: the engine sets them with
// enter_code.
uint material_in_code;
Hit hit_in_code;
#define own_material materials[material_in_code]

// A material's file is compiled whole in every stage that calls one of its hooks. What only fragments have gets a
// stand-in in the others.
float uv_footprint_in_code = 0.0;
#ifdef GL_FRAGMENT_SHADER
#define stage_gl_FragCoord gl_FragCoord
#define stage_gl_FrontFacing gl_FrontFacing
#else
bool stage_gl_FrontFacing = true;
bool is_discarded_in_code = false;

vec4 texture_in_code(TableTexture image, vec2 uv, float bias) {
    return texture_over_cone(image, uv, uv_footprint_in_code, bias);
}

vec4 texture_in_code(TableTexture image, vec2 uv) {
    return texture_in_code(image, uv, 0.0);
}

#define texture texture_in_code
#define stage_gl_FragCoord vec4(hit_in_code.pixel, 0.0, 1.0)
#define discard is_discarded_in_code = true
#define dFdx(x) (0.0 * (x))
#define dFdy dFdx
#define fwidth dFdx
#define dFdxFine dFdx
#define dFdyFine dFdx
#define fwidthFine dFdx
#define dFdxCoarse dFdx
#define dFdyCoarse dFdx
#define fwidthCoarse dFdx
#define textureQueryLod(image, uv) vec2(0.0)
#endif

uint parameter_word(uint at) {
    return parameter_words[own_material.first_parameter + at];
}

#define parameter_bool(at) (parameter_word(at) != 0)
#define parameter_int(at) int(parameter_word(at))
#define parameter_float(at) uintBitsToFloat(parameter_word(at))
#define parameter_vec2(at) vec2(parameter_float(at), parameter_float(at + 1))
#define parameter_vec3(at) vec3(parameter_vec2(at), parameter_float(at + 2))
#define parameter_vec4(at) vec4(parameter_vec3(at), parameter_float(at + 3))

#define material_albedo_map texture_at(own_material.maps[map_base_color].index)
#define material_metallic_map texture_at(own_material.maps[map_metallic_roughness].index)
#define material_roughness_map material_metallic_map
#define material_normal_map texture_at(own_material.maps[map_normal].index)
#define material_ao_map texture_at(own_material.maps[map_occlusion].index)
#define material_emissive_map texture_at(own_material.maps[map_emissive].index)

const float PI = pi;
const float MIN_ROUGHNESS = least_roughness;

struct {
    vec4 albedoFactor;
    float metallicFactor, roughnessFactor;
    vec3 emissiveFactor;
    bool hasAlbedoMap, hasMetallicMap, hasRoughnessMap, hasNormalMap, hasAoMap, hasEmissiveMap;
} material;
bool hasAlbedoMap, hasMetallicMap, hasRoughnessMap, hasNormalMap, hasAoMap, hasEmissiveMap;
float time, zNear, zFar, fogDensity, fogStart;
vec3 camPos, camFront, fogColor;
vec2 screenDimensions;
int debugMode;

void DefaultSurface(SurfaceInput i, inout SurfaceOutput o) {
    gltf_surface(MaterialLookup(material_in_code, uv_footprint_in_code), i, o);
}

vec3 SampleNormalMap(vec2 uv, mat3 tbn) {
    SurfaceInput i;
    i.uv = i.uv1 = uv;
    i.tbn = tbn;
    i.worldNormal = tbn[2];
    return normalize(
        read_normal(MaterialLookup(material_in_code, uv_footprint_in_code), map_normal, own_material.normal_scale, i));
}

vec3 DefaultBxdf(SurfaceOutput s, vec3 to_eye, vec3 to_light) {
    return bxdf(make_bxdf(material_in_code, s, to_eye), to_light);
}

vec3 CookTorrance(vec3 normal, vec3 to_eye, vec3 to_light, vec3 albedo, float metallic, float roughness) {
    SurfaceOutput s = plain_surface(mat3(vec3(0.0), vec3(0.0), normal));
    s.albedo = albedo;
    s.metallic = metallic;
    s.roughness = roughness;
    return DefaultBxdf(s, to_eye, to_light);
}

vec3 EnvironmentSpecularWeight(vec3 f0, float nv, float roughness) {
    const vec2 albedo = ggx_albedo(square(roughness), saturate(nv));
    return f0 * albedo.x + albedo.y;
}

float SpecularOcclusion(float nv, float ao, float roughness) {
    return specular_occlusion(nv, ao, roughness);
}

// Stages that decide only where a surface is have no lights.
float ShadowCalculation(vec3 world_position, vec3 normal) {
#ifdef HAS_LIGHTS
    if (has(sources, source_sun_shadows)) {
        Hit hit = hit_in_code;
        hit.position = world_position - view.origin_high - view.origin_low;
        hit.smooth_normal = normal;
        hit.depth = dot(hit.position, view.forward);
        return 1.0 - sun_visibility(0, hit, suns[0].shadow.cascade_count, false);
    }
#endif
    return 0.0;
}

vec3 SampleEnvironment(vec3 direction, float roughness) {
#ifdef HAS_LIGHTS
    return environment(hit_in_code, direction, saturate(roughness), 1.0) / lighting.exposure;
#else
    return vec3(0.0);
#endif
}

void load_frame_in_code(float seconds) {
    time = seconds;
    camPos = globals.eye;
    camFront = globals.eye_forward;
    screenDimensions = view.picture_size;
    zNear = globals.near;
    zFar = globals.far;
    fogColor = globals.fog_color;
    fogDensity = globals.fog_density;
    fogStart = globals.fog_start;
    debugMode = int(globals.view_mode);
}

#ifdef LACKS_TEXTURE_ARRAY
#define sampler2D TableTexture
#endif
#include "yours.glsl"
#ifdef CUSTOM_SHAPES
#include "custom_shapes.glsl"
#endif
#undef sampler2D

// Comes before any hook is called.
void enter_code(uint index, float seconds) {
    material_in_code = index;
    load_frame_in_code(seconds);

    material.albedoFactor = own_material.base_color;
    material.metallicFactor = own_material.metallic;
    material.roughnessFactor = own_material.roughness;
    material.emissiveFactor = own_material.emissive;
    material.hasAlbedoMap = hasAlbedoMap = has(own_material.map_bits, 1u << map_base_color);
    material.hasMetallicMap = hasMetallicMap = has(own_material.map_bits, 1u << map_metallic_roughness);
    material.hasRoughnessMap = hasRoughnessMap = hasMetallicMap;
    material.hasNormalMap = hasNormalMap = has(own_material.map_bits, 1u << map_normal);
    material.hasAoMap = hasAoMap = has(own_material.map_bits, 1u << map_occlusion);
    material.hasEmissiveMap = hasEmissiveMap = has(own_material.map_bits, 1u << map_emissive);
    load_yours_parameters();
}

void enter_code(Hit hit) {
    hit_in_code = hit;
    enter_code(material_of(hit), globals.time);
}

#if defined(CODED_surface) && !defined(GL_FRAGMENT_SHADER)
// False if it discards.
bool run_surface_in_code(float uv_footprint, bool is_front, SurfaceInput i, inout SurfaceOutput o) {
    uv_footprint_in_code = uv_footprint;
    stage_gl_FrontFacing = is_front;
    is_discarded_in_code = false;
    yours_surface(i, o);
    return !is_discarded_in_code;
}
#elif defined(CODED_surface)
bool run_surface_in_code(float uv_footprint, bool is_front, SurfaceInput i, inout SurfaceOutput o) {
    yours_surface(i, o);
    return true;
}
#endif

#endif
