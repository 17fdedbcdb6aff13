#include "assets/gltf/properties.h"

#include "assets/gltf/accessor.h"
#include "core/math.h"

namespace lambent::gltf {
namespace {

template <auto member, class Owner>
std::span<float> numbers(Owner& owner) {
    return {reinterpret_cast<float*>(&(owner.*member)), numbers_in<decltype(owner.*member)>};
}

constexpr float degrees_per_radian = 180 / pi;
constexpr Conversion any{.min = std::numeric_limits<float>::lowest()};
constexpr Conversion fraction{.max = 1};
constexpr Conversion fourth{.max = 1, .first = 3};
constexpr Conversion angle{.min = any.min, .factor = degrees_per_radian};
constexpr Conversion cone{.max = 90, .factor = degrees_per_radian};

}  // namespace

std::span<const Property<Material>> material_properties() {
    static constexpr Property<Material> table[] = {
        {"pbrMetallicRoughness/baseColorFactor", "base_color", numbers<&Material::base_color>, fraction},
        {"pbrMetallicRoughness/baseColorFactor", "alpha", numbers<&Material::alpha>, fourth},
        {"pbrMetallicRoughness/metallicFactor", "metallic", numbers<&Material::metallic>, fraction},
        {"pbrMetallicRoughness/roughnessFactor", "roughness", numbers<&Material::roughness>, fraction},
        {"emissiveFactor", "emissive", numbers<&Material::emissive>},
        {"normalTexture/scale", "normal_scale", numbers<&Material::normal_scale>, any},
        {"occlusionTexture/strength", "occlusion_strength", numbers<&Material::occlusion_strength>, fraction},
        {"alphaCutoff", "alpha_cutoff", numbers<&Material::alpha_cutoff>},
        {"extensions/KHR_materials_emissive_strength/emissiveStrength", "emissive_strength",
         numbers<&Material::emissive_strength>},
        {"extensions/KHR_materials_ior/ior", "ior", numbers<&Material::ior>},
        {"extensions/KHR_materials_specular/specularFactor", "specular", numbers<&Material::specular>, fraction},
        {"extensions/KHR_materials_specular/specularColorFactor", "specular_color", numbers<&Material::specular_color>},
        {"extensions/KHR_materials_clearcoat/clearcoatFactor", "clearcoat", numbers<&Material::clearcoat>, fraction},
        {"extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor", "clearcoat_roughness",
         numbers<&Material::clearcoat_roughness>, fraction},
        {"extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale", "clearcoat_normal_scale",
         numbers<&Material::clearcoat_normal_scale>, any},
        {"extensions/KHR_materials_sheen/sheenColorFactor", "sheen_color", numbers<&Material::sheen_color>, fraction},
        {"extensions/KHR_materials_sheen/sheenRoughnessFactor", "sheen_roughness", numbers<&Material::sheen_roughness>,
         fraction},
        {"extensions/KHR_materials_transmission/transmissionFactor", "transmission", numbers<&Material::transmission>,
         fraction},
        {"extensions/KHR_materials_volume/thicknessFactor", "thickness", numbers<&Material::thickness>},
        {"extensions/KHR_materials_volume/attenuationColor", "attenuation_color", numbers<&Material::attenuation_color>,
         fraction},
        {"extensions/KHR_materials_volume/attenuationDistance", "attenuation_distance",
         numbers<&Material::attenuation_distance>},
        {"extensions/KHR_materials_dispersion/dispersion", "dispersion", numbers<&Material::dispersion>},
        {"extensions/KHR_materials_diffuse_transmission/diffuseTransmissionFactor", "diffuse_transmission",
         numbers<&Material::diffuse_transmission>, fraction},
        {"extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorFactor", "diffuse_transmission_color",
         numbers<&Material::diffuse_transmission_color>, fraction},
        {"extensions/KHR_materials_iridescence/iridescenceFactor", "iridescence", numbers<&Material::iridescence>,
         fraction},
        {"extensions/KHR_materials_iridescence/iridescenceIor",
         "iridescence_ior",
         numbers<&Material::iridescence_ior>,
         {.min = 1}},
        {"extensions/KHR_materials_iridescence/iridescenceThicknessMinimum", "iridescence_thickness_min",
         numbers<&Material::iridescence_thickness_min>},
        {"extensions/KHR_materials_iridescence/iridescenceThicknessMaximum", "iridescence_thickness_max",
         numbers<&Material::iridescence_thickness_max>},
        {"extensions/KHR_materials_anisotropy/anisotropyStrength", "anisotropy", numbers<&Material::anisotropy>,
         fraction},
        {"extensions/KHR_materials_anisotropy/anisotropyRotation", "anisotropy_rotation",
         numbers<&Material::anisotropy_rotation>, angle},
        {"extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", "base_color", numbers<&Material::base_color>,
         fraction},
        {"extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", "alpha", numbers<&Material::alpha>, fourth},
        {"extensions/KHR_materials_pbrSpecularGlossiness/specularFactor", "specular_color",
         numbers<&Material::specular_color>, fraction},
        {"extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor",
         "roughness",
         numbers<&Material::roughness>,
         {.max = 1, .factor = -1, .shift = 1}},
    };
    return table;
}

std::span<const Property<Texture>> texture_transform_properties() {
    static constexpr Property<Texture> table[] = {
        {"extensions/KHR_texture_transform/offset", "offset", numbers<&Texture::offset>, any},
        {"extensions/KHR_texture_transform/scale", "scale", numbers<&Texture::scale>, any},
        {"extensions/KHR_texture_transform/rotation", "rotation", numbers<&Texture::rotation>, angle},
    };
    return table;
}

std::span<const Property<Light>> light_properties() {
    static constexpr Property<Light> table[] = {
        {"color", "color", numbers<&Light::color>},
        {"intensity", "intensity", numbers<&Light::intensity>},
        {"range", "range", numbers<&Light::range>},
        {"spot/innerConeAngle", "inner_angle", numbers<&Light::inner_angle>, cone},
        {"spot/outerConeAngle", "outer_angle", numbers<&Light::outer_angle>, cone},
    };
    return table;
}

std::span<const Property<Camera>> camera_properties() {
    static constexpr Property<Camera> table[] = {
        {"perspective/yfov", "fov", numbers<&Camera::fov>, {.min = 0.01f, .max = 179, .factor = degrees_per_radian}},
        {"perspective/znear", "near", numbers<&Camera::near>},
        {"perspective/zfar", "far", numbers<&Camera::far>},
        {"orthographic/ymag", "height", numbers<&Camera::height>, {.min = 1e-6f, .factor = 2}},
        {"orthographic/znear", "near", numbers<&Camera::near>},
        {"orthographic/zfar", "far", numbers<&Camera::far>},
    };
    return table;
}

std::span<const TextureProperty> texture_properties() {
    static constexpr TextureProperty table[] = {
        {"pbrMetallicRoughness/baseColorTexture", "base_color_texture", &Material::base_color_texture},
        {"pbrMetallicRoughness/metallicRoughnessTexture", "metallic_roughness_texture",
         &Material::metallic_roughness_texture},
        {"normalTexture", "normal_texture", &Material::normal_texture},
        {"occlusionTexture", "occlusion_texture", &Material::occlusion_texture},
        {"emissiveTexture", "emissive_texture", &Material::emissive_texture},
        {"extensions/KHR_materials_specular/specularTexture", "specular_texture", &Material::specular_texture},
        {"extensions/KHR_materials_specular/specularColorTexture", "specular_color_texture",
         &Material::specular_color_texture},
        {"extensions/KHR_materials_clearcoat/clearcoatTexture", "clearcoat_texture", &Material::clearcoat_texture},
        {"extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture", "clearcoat_roughness_texture",
         &Material::clearcoat_roughness_texture},
        {"extensions/KHR_materials_clearcoat/clearcoatNormalTexture", "clearcoat_normal_texture",
         &Material::clearcoat_normal_texture},
        {"extensions/KHR_materials_sheen/sheenColorTexture", "sheen_color_texture", &Material::sheen_color_texture},
        {"extensions/KHR_materials_sheen/sheenRoughnessTexture", "sheen_roughness_texture",
         &Material::sheen_roughness_texture},
        {"extensions/KHR_materials_transmission/transmissionTexture", "transmission_texture",
         &Material::transmission_texture},
        {"extensions/KHR_materials_volume/thicknessTexture", "thickness_texture", &Material::thickness_texture},
        {"extensions/KHR_materials_diffuse_transmission/diffuseTransmissionTexture", "diffuse_transmission_texture",
         &Material::diffuse_transmission_texture},
        {"extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorTexture",
         "diffuse_transmission_color_texture", &Material::diffuse_transmission_color_texture},
        {"extensions/KHR_materials_iridescence/iridescenceTexture", "iridescence_texture",
         &Material::iridescence_texture},
        {"extensions/KHR_materials_iridescence/iridescenceThicknessTexture", "iridescence_thickness_texture",
         &Material::iridescence_thickness_texture},
        {"extensions/KHR_materials_anisotropy/anisotropyTexture", "anisotropy_texture", &Material::anisotropy_texture},
        {"extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture", "base_color_texture",
         &Material::base_color_texture},
        {"extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture", "specular_color_texture",
         &Material::specular_color_texture},
    };
    return table;
}

void read_numbers(const Json& value, const Conversion& conversion, std::span<float> out) {
    if (!value) return;
    const std::span<const Json> items = value.is<Json::Array>() ? value.items() : std::span(&value, 1);
    if (items.size() < conversion.first + out.size()) fail("it has only {} numbers", items.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
        const double number = items[conversion.first + i].number() * conversion.factor + conversion.shift;
        out[i] = static_cast<float>(std::clamp<double>(number, conversion.min, conversion.max));
    }
}

}  // namespace lambent::gltf
