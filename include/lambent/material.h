#pragma once

#include "lambent/shader.h"

namespace lambent {

enum class AlphaMode {
    opaque,
    mask,
    blend,
    automatic,  // by whether the shader sets alpha, and by the alpha of the factor and the texture
};

// Whether a transmissive material bends light into caustics, or only tints its shadow.
enum class CausticMode {
    automatic,  // if it has a volume
    on,         // even a thin surface is then the boundary of one
    off,
};

// glTF's material with its KHR_materials layers. Colours are linear. Each texture multiplies the factor of its name,
// from the channel that glTF gives it.
struct Material {
    Vec3 base_color{1.0f};
    float alpha = 1.0f;
    float metallic = 0.0f;
    float roughness = 0.5f;
    Vec3 emissive{0.0f};
    float emissive_strength = 1.0f;
    float normal_scale = 1.0f;
    float occlusion_strength = 1.0f;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool unlit = false;
    Texture base_color_texture;
    Texture metallic_roughness_texture;
    Texture normal_texture;
    Texture occlusion_texture;
    Texture emissive_texture;

    float ior = 1.5f;
    float specular = 1.0f;
    Vec3 specular_color{1.0f};
    Texture specular_texture;
    Texture specular_color_texture;
    // The older workflow: the base colour is diffuse, specular_color is the reflectance itself, and the alpha of its
    // texture multiplies 1 - roughness.
    bool specular_glossiness = false;

    float clearcoat = 0.0f;
    float clearcoat_roughness = 0.0f;
    float clearcoat_normal_scale = 1.0f;
    Texture clearcoat_texture;
    Texture clearcoat_roughness_texture;
    Texture clearcoat_normal_texture;

    Vec3 sheen_color{0.0f};
    float sheen_roughness = 0.0f;
    Texture sheen_color_texture;
    Texture sheen_roughness_texture;

    float transmission = 0.0f;
    float thickness = 0.0f;  // in the mesh's units; 0 is a thin wall
    Vec3 attenuation_color{1.0f};
    float attenuation_distance = 0.0f;  // metres; 0 absorbs nothing
    float dispersion = 0.0f;
    CausticMode caustics = CausticMode::automatic;
    Texture transmission_texture;
    Texture thickness_texture;

    float diffuse_transmission = 0.0f;
    Vec3 diffuse_transmission_color{1.0f};
    Texture diffuse_transmission_texture;
    Texture diffuse_transmission_color_texture;

    float iridescence = 0.0f;
    float iridescence_ior = 1.3f;
    float iridescence_thickness_min = 100.0f;  // nanometres
    float iridescence_thickness_max = 400.0f;
    Texture iridescence_texture;
    Texture iridescence_thickness_texture;

    float anisotropy = 0.0f;
    float anisotropy_rotation = 0.0f;  // degrees
    Texture anisotropy_texture;

    Asset<Shader> shader;   // decides what the surface is, from the fields above or without them
    Parameters parameters;  // one that the shader lacks is kept, and not used
    Asset<Material> file;   // the .wmat that it started from, as that was read
};

// Reads a .wmat, or makes a material of a .wshader. The project's folder is as for load_shader.
Material load_material(const std::filesystem::path& file, const std::filesystem::path& project = {});
void save_material(Material material, const std::filesystem::path& file);

// The image of each of its textures that has one.
std::vector<Asset<Image>> images_of(const Material& material);

}  // namespace lambent
