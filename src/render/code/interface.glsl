// All that a user's shader may name, around that shader. docs/materials.md lists it.
#include "render/lighting/illumination.glsl"

layout(set = 0, binding = 22) readonly buffer ParameterBlock {
    uint parameter_words[];
};

uint parameter_word(uint at) {
    return parameter_words[own_material.first_parameter + at];
}

#define parameter_bool(at) (parameter_word(at) != 0)
#define parameter_int(at) int(parameter_word(at))
#define parameter_float(at) uintBitsToFloat(parameter_word(at))
#define parameter_vec2(at) vec2(parameter_float(at), parameter_float(at + 1))
#define parameter_vec3(at) vec3(parameter_vec2(at), parameter_float(at + 2))
#define parameter_vec4(at) vec4(parameter_vec3(at), parameter_float(at + 3))
#define sampler_at(index) textures[nonuniformEXT(index)]

#define material_albedo_map sampler_at(own_material.maps[map_base_color].index)
#define material_metallic_map sampler_at(own_material.maps[map_metallic_roughness].index)
#define material_roughness_map material_metallic_map
#define material_normal_map sampler_at(own_material.maps[map_normal].index)
#define material_ao_map sampler_at(own_material.maps[map_occlusion].index)
#define material_emissive_map sampler_at(own_material.maps[map_emissive].index)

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

Hit hit_in_code;

vec3 SampleNormalMap(vec2 uv, mat3 tbn) {
    SurfaceInput i;
    i.uv = i.uv1 = uv;
    i.tbn = tbn;
    i.worldNormal = tbn[2];
    return normalize(read_normal(map_normal, own_material.normal_scale, i));
}

vec3 DefaultBxdf(SurfaceOutput s, vec3 to_eye, vec3 to_light) {
    return bxdf(make_bxdf(s, to_eye), to_light);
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
        return 1.0 - sun_visibility(0, hit, suns[0].shadow.cascade_count);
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

#include "yours.glsl"

// Comes before any hook is called.
void enter_code(float seconds) {
    time = seconds;
    camPos = globals.eye;
    camFront = globals.eye_forward;
    screenDimensions = view.size / view.region.zw;
    zNear = globals.near;
    zFar = globals.far;
    fogColor = globals.fog_color;
    fogDensity = globals.fog_density;
    fogStart = globals.fog_start;
    debugMode = int(globals.view_mode);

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
