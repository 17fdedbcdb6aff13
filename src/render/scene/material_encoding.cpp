#include "render/scene/material_encoding.h"

#include <cstring>

#include "assets/shader/uniforms.h"
#include "core/math.h"
#include "render/base/code/compiler.h"

namespace lambent {
namespace {

// In the order of the map_ constants.
constexpr Texture Material::* maps[shader::map_count] = {&Material::base_color_texture,
                                                         &Material::metallic_roughness_texture,
                                                         &Material::normal_texture,
                                                         &Material::occlusion_texture,
                                                         &Material::emissive_texture,
                                                         &Material::specular_texture,
                                                         &Material::specular_color_texture,
                                                         &Material::clearcoat_texture,
                                                         &Material::clearcoat_roughness_texture,
                                                         &Material::clearcoat_normal_texture,
                                                         &Material::sheen_color_texture,
                                                         &Material::sheen_roughness_texture,
                                                         &Material::transmission_texture,
                                                         &Material::thickness_texture,
                                                         &Material::diffuse_transmission_texture,
                                                         &Material::diffuse_transmission_color_texture,
                                                         &Material::iridescence_texture,
                                                         &Material::iridescence_thickness_texture,
                                                         &Material::anisotropy_texture};

constexpr std::uint32_t srgb_maps = 1 << shader::map_base_color | 1 << shader::map_emissive |
                                    1 << shader::map_specular_color | 1 << shader::map_sheen_color |
                                    1 << shader::map_diffuse_transmission_color;

std::uint32_t layers_of(const Material& material, AlphaMode alpha_mode) {
    using namespace shader;
    const std::uint32_t alpha =
        when(alpha_mode == AlphaMode::mask, layer_mask) | when(alpha_mode == AlphaMode::blend, layer_blend);
    if (material.unlit) return alpha | layer_unlit;
    const bool transmits = material.transmission > 0.0f;
    const bool has_volume = material.thickness > 0.0f && (transmits || material.diffuse_transmission > 0.0f);
    return alpha | when(material.specular_glossiness, layer_specular_glossiness) |
           when(material.clearcoat > 0.0f, layer_clearcoat) | when(material.sheen_color != Vec3(0.0f), layer_sheen) |
           when(transmits, layer_transmission) | when(has_volume, layer_volume) |
           when(transmits && has_volume && material.dispersion > 0.0f, layer_dispersion) |
           when(material.diffuse_transmission > 0.0f, layer_diffuse_transmission) |
           when(material.iridescence > 0.0f, layer_iridescence) | when(material.anisotropy > 0.0f, layer_anisotropy) |
           when(material.occlusion_texture && material.occlusion_texture == material.metallic_roughness_texture,
                layer_packed_occlusion);
}

shader::Material factors_of(const lambent::Material& material) {
    const float turn = glm::radians(material.anisotropy_rotation);
    const float distance = material.attenuation_distance;
    return {.base_color = {material.base_color, material.alpha},
            .emissive = material.emissive * material.emissive_strength,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .normal_scale = material.normal_scale,
            .occlusion_strength = material.occlusion_strength,
            .alpha_cutoff = material.alpha_cutoff,
            .ior = material.ior == 0.0f ? 1e6f : material.ior,  // KHR_materials_ior lets 0 stand for infinity
            .specular = material.specular,
            .specular_color = material.specular_color,
            .clearcoat = material.clearcoat,
            .clearcoat_roughness = material.clearcoat_roughness,
            .clearcoat_normal_scale = material.clearcoat_normal_scale,
            .sheen_color = material.sheen_color,
            .sheen_roughness = material.sheen_roughness,
            .transmission = material.transmission,
            .thickness = material.thickness,
            .absorption = distance > 0.0f ? -log(max(material.attenuation_color, 1e-8f)) / distance : Vec3(0.0f),
            .dispersion = material.dispersion,
            .diffuse_transmission = material.diffuse_transmission,
            .diffuse_transmission_color = material.diffuse_transmission_color,
            .iridescence = material.iridescence,
            .iridescence_ior = material.iridescence_ior,
            .iridescence_thickness = {material.iridescence_thickness_min, material.iridescence_thickness_max},
            .anisotropy = material.anisotropy,
            .anisotropy_direction = {std::cos(turn), std::sin(turn)}};
}

// KHR_texture_transform: scale, then turn anticlockwise as the image is seen, then offset.
glm::mat3x2 transform_of(const Texture& texture) {
    const float turn = glm::radians(texture.rotation);
    return {texture.scale.x * Vec2(std::cos(turn), -std::sin(turn)),
            texture.scale.y * Vec2(std::sin(turn), std::cos(turn)), texture.offset};
}

// Those that a user's shader may turn on, going by the fields that it writes.
std::uint32_t layers_of(const ShaderUsage& usage) {
    using namespace shader;
    constexpr std::pair<std::string_view, std::uint32_t> fields[] = {
        {"clearcoat", layer_clearcoat},       {"sheenColor", layer_sheen},
        {"transmission", layer_transmission}, {"thickness", layer_volume},
        {"dispersion", layer_dispersion},     {"diffuseTransmission", layer_diffuse_transmission},
        {"iridescence", layer_iridescence},   {"anisotropy", layer_anisotropy}};
    std::uint32_t layers = 0;
    for (const auto& [field, layer] : fields) layers |= when(usage.outputs.contains(field), layer);
    return layers;
}

}  // namespace

shader::Material encode_material(const Material& material, const CompiledShader* code, const TextureIndexer& index_of) {
    shader::Material record = factors_of(material);
    record.layers = layers_of(material, alpha_mode_of(material, code && code->usage.outputs.contains("alpha")));
    if (code) record.layers = (record.layers & ~shader::layer_packed_occlusion) | layers_of(code->usage);
    const bool focuses = material.caustics == CausticMode::automatic ? (record.layers & shader::layer_volume) != 0
                                                                     : material.caustics == CausticMode::on;
    record.layers |= when(focuses && (record.layers & shader::layer_transmission), shader::layer_caustic);
    for (std::uint32_t map = 0; map < shader::map_count; ++map) {
        const Texture& texture = material.*maps[map];
        const bool is_idle = !texture || (material.unlit && map != shader::map_base_color) ||
                             (map == shader::map_occlusion && (record.layers & shader::layer_packed_occlusion));
        // A user's shader may read the standard slots, whatever they hold.
        if (is_idle && !(code && map <= shader::map_emissive)) continue;
        record.maps[map] = {index_of(texture, srgb_maps >> map & 1), static_cast<std::uint32_t>(texture.uv_set),
                            transform_of(texture)};
        if (!is_idle) record.map_bits |= 1 << map;
        if (texture.uv_set == 1) record.layers |= shader::layer_second_uvs;
    }
    return record;
}

std::vector<std::uint32_t> encode_parameters(const Shader& code, const Parameters& values,
                                             const TextureIndexer& index_of) {
    std::vector<std::uint32_t> words;
    for (const ParameterDescription& parameter : code.parameters) {
        const auto given = values.find(parameter.name);
        const Parameter value = given == values.end()
                                    ? parameter.initial
                                    : convert(given->second, parameter.initial).value_or(parameter.initial);
        const std::size_t first = words.size();
        words.resize(first + words_of(value));
        std::visit(
            [&]<class T>(const T& held) {
                if constexpr (std::is_same_v<T, Texture>) {
                    words[first] = index_of(held, parameter.is_color);
                } else if constexpr (std::is_same_v<T, bool>) {
                    words[first] = held;
                } else {
                    std::memcpy(&words[first], &held, sizeof(held));
                }
            },
            value);
    }
    return words;
}

}  // namespace lambent
