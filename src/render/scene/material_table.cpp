#include "render/scene/material_table.h"

#include "core/math.h"
#include "core/text.h"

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

std::uint32_t layers_of(const Material& material) {
    using namespace shader;
    const auto when = [](bool present, std::uint32_t layer) { return present ? layer : 0; };
    const std::uint32_t alpha = when(material.alpha_mode == AlphaMode::mask, layer_mask) |
                                when(material.alpha_mode == AlphaMode::blend, layer_blend);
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
    return {.layers = layers_of(material),
            .base_color = {material.base_color, material.alpha},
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

Coverage coverage_of(std::uint32_t layers) {
    return layers & shader::layer_blend          ? Coverage::blended
           : layers & shader::layer_transmission ? Coverage::transmissive
           : layers & shader::layer_mask         ? Coverage::masked
                                                 : Coverage::opaque;
}

const Material* material_of(const Scene& scene, Entity entity) {
    return entity && scene.contains(entity) ? scene.get<Material>(entity) : nullptr;
}

}  // namespace

std::vector<Entity> cameras_of(const Material& material) {
    std::vector<Entity> cameras;
    for (const auto map : maps) {
        if ((material.*map).camera) cameras.push_back((material.*map).camera);
    }
    return cameras;
}

void MaterialTable::write(Entry& entry, const Material& material, bool is_new) {
    shader::Material record = factors_of(material);
    for (std::uint32_t map = 0; map < shader::map_count; ++map) {
        const Texture& texture = material.*maps[map];
        if (!texture || (material.unlit && map != shader::map_base_color)) continue;
        if (map == shader::map_occlusion && (record.layers & shader::layer_packed_occlusion)) continue;
        record.maps[map] = {textures_.acquire(texture, srgb_maps >> map & 1),
                            static_cast<std::uint32_t>(texture.uv_set), transform_of(texture)};
        record.map_bits |= 1 << map;
        if (texture.uv_set == 1) record.layers |= shader::layer_second_uvs;
    }
    if (!is_new) retire(records_[entry.index], entry.coverage);
    entry.coverage = coverage_of(record.layers);
    entry.double_sided = material.double_sided;
    entry.cameras = cameras_of(material);
    ++feature_counts_[std::to_underlying(entry.coverage)][{record.map_bits, record.layers}];
    records_.set(entry.index, record);
}

void MaterialTable::retire(const shader::Material& record, Coverage coverage) {
    for (std::uint32_t map = 0; map < shader::map_count; ++map) {
        if (record.map_bits >> map & 1) textures_.release(record.maps[map].index);
    }
    auto& counts = feature_counts_[std::to_underlying(coverage)];
    if (--counts[{record.map_bits, record.layers}] == 0) counts.erase({record.map_bits, record.layers});
}

MaterialTable::Entry& MaterialTable::acquire(const Scene& scene, Entity entity, std::size_t slot) {
    const std::vector<Entity>& named = scene.get<Mesh>(entity)->materials;
    Entity owner = slot < named.size() ? named[slot] : Entity{};
    if (!material_of(scene, owner)) {
        if (owner) awaited_.insert(owner);
        owner = material_of(scene, entity) ? entity : Entity{};
    }
    Entry& entry = entries_[owner];
    if (entry.users++ == 0) {
        entry.owner = owner;
        entry.index = indices_.allocate(1).first;
        if (entry.index > shader::instance_material_bits)
            fail("a scene may have {} materials", shader::instance_material_bits + 1);
        write(entry, owner ? *material_of(scene, owner) : Material{}, true);
    }
    return entry;
}

void MaterialTable::release(Entry& entry) {
    if (--entry.users > 0) return;
    retire(records_[entry.index], entry.coverage);
    indices_.free({entry.index, 1});
    entries_.erase(Entity(entry.owner));
}

bool MaterialTable::update(const Scene& scene, Entity owner) {
    const auto found = entries_.find(owner);
    if (found == entries_.end()) return awaited_.erase(owner) == 0;
    const Material* material = material_of(scene, owner);
    if (!material) return false;
    const Entry before = found->second;
    write(found->second, *material, false);
    return found->second.coverage == before.coverage && found->second.double_sided == before.double_sided &&
           found->second.cameras == before.cameras;
}

MaterialFeatures MaterialTable::features(Coverage coverage) const {
    MaterialFeatures all;
    for (const auto& [map_bits, layers] : std::views::keys(feature_counts_[std::to_underlying(coverage)])) {
        all = {all.maps | map_bits, all.layers | layers};
    }
    return all;
}

Slots MaterialTable::flush(FrameGraph& graph, const Scene& scene, std::map<Entity, ImageId>& camera_textures) {
    Slots slots{{"materials", records_.flush(graph, "materials")}, {"textures", textures_.table(graph.device, scene)}};
    // Shaders reach these through the table, but the graph must know that they do.
    for (auto& [camera, image] : textures_.camera_images) {
        slots.push_back({"", camera_textures[camera] = graph.import("camera texture", image)});
    }
    return slots;
}

}  // namespace lambent
