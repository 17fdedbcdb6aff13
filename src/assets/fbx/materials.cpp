// Every material has the properties of Lambert or Phong. A physically based one of Maya or 3ds Max has its own too,
// and those win.
#include "assets/fbx/materials.h"

#include <algorithm>

#include "assets/fbx/textures.h"
#include "core/text.h"

namespace lambent::fbx {
namespace {

using Names = std::initializer_list<std::string_view>;

// Maya's Standard Surface, Arnold and Stingray, and 3ds Max's Physical, PBR, glTF and OpenPBR materials have much the
// same inputs. This makes "Maya|baseColor" and "3dsMax|Parameters|base_color" both "basecolor".
std::string input_name(std::string_view property) {
    if (!property.starts_with("Maya|") && !property.starts_with("3dsMax|")) return std::string(property);
    std::string name = lowercase(property.substr(property.rfind('|') + 1));
    if (name.starts_with("tex_")) name.erase(0, 4);
    std::erase(name, '_');
    return name;
}

float unit(double value) {
    return std::clamp(value, 0.0, 1.0);
}

double mean(const DVec3& color) {
    return (color.r + color.g + color.b) / 3.0;
}

// A surface's values and textures. Where several names are given, the first that it has counts.
class Inputs {
public:
    explicit Inputs(const Surface& surface) {
        for (const auto& [property, texture] : surface.textures) add_texture(property, *texture);
        if (!surface.material) return;
        for (const Properties* list : {&surface.material->properties, surface.material->defaults}) {
            if (!list) break;
            for (const auto& [name, property] : *list)
                values_.try_emplace(input_name(name), clamp(property.value, -1e9, 1e9));
        }
        for (const auto& [source, property] : surface.material->sources) add_texture(property, *source);
    }

    std::optional<DVec3> find(Names names) const {
        for (const std::string_view name : names) {
            if (const auto found = values_.find(name); found != values_.end()) return found->second;
        }
        return std::nullopt;
    }
    DVec3 color(Names names, double fallback) const { return find(names).value_or(DVec3(fallback)); }
    double number(Names names, double fallback) const { return color(names, fallback).x; }

    const Object* texture(Names names) const {
        for (const std::string_view name : names) {
            if (const auto found = textures_.find(name); found != textures_.end()) return found->second;
        }
        return nullptr;
    }

private:
    void add_texture(std::string_view property, const Object& source) {
        std::string name = input_name(property);
        if (name.ends_with("map")) name.resize(name.size() - 3);
        // Stingray and 3ds Max keep a map that has been switched off.
        if (number({"use" + name + "map", name + "mapon"}, 1) == 0) return;
        if (const Object* texture = find_image_texture(source)) textures_.try_emplace(std::move(name), texture);
    }

    std::map<std::string, DVec3, std::less<>> values_;
    std::map<std::string, const Object*, std::less<>> textures_;
};

// A Paint, and what translate_paints does not know of.
struct Description {
    Paint paint;
    std::array<const Object*, Paint::slots> textures{};
    float emissive_factor = 1.0f;
    Material layers;  // its transmission, index of refraction and clear coat
};

// Maya writes transparency in the colour with a factor of 1, and 3ds Max in the factor with a white colour.
float phong_opacity(const Document& document, const Surface& surface, const Inputs& inputs) {
    if (surface.material && surface.material->properties.contains("Opacity"))
        return unit(inputs.number({"Opacity"}, 1));
    const double tint = document.is_from_blender() ? 1.0 : mean(inputs.color({"TransparentColor"}, 1));
    const double opacity = 1.0 - tint * inputs.number({"TransparencyFactor"}, 0);
    return opacity > 0.0 ? unit(opacity) : 1.0f;  // some exporters set both to 1 on everything
}

Description describe_phong(const Document& document, const Surface& surface, const Inputs& inputs) {
    Description description;
    Paint& paint = description.paint;
    paint.name = surface.material ? surface.material->name : "default";
    paint.color = inputs.color({"DiffuseColor", "Diffuse"}, surface.has_vertex_colors ? 1.0 : 0.8) *
                  inputs.number({"DiffuseFactor"}, 1);
    paint.emissive = inputs.color({"EmissiveColor", "Emissive"}, 0);
    description.emissive_factor = inputs.number({"EmissiveFactor"}, 1);
    paint.opacity = phong_opacity(document, surface, inputs);
    paint.shininess = inputs.number({"ShininessExponent", "Shininess"}, 0);

    auto& textures = description.textures;
    textures[Paint::color_map] = inputs.texture({"DiffuseColor"});
    textures[Paint::opacity_map] = inputs.texture({"TransparentColor", "TransparencyFactor"});
    textures[Paint::emissive_map] = inputs.texture({"EmissiveColor", "EmissiveFactor"});
    textures[Paint::bump_map] = inputs.texture({"NormalMap", "Bump"});
    textures[Paint::roughness_map] = inputs.texture({"ShininessExponent", "Shininess"});
    if (document.is_from_blender() && surface.material) {
        // It stores its Principled BSDF in Phong's properties.
        paint.roughness = 1.0f - 0.1f * std::sqrt(std::max(paint.shininess, 0.0f));
        paint.metallic = inputs.number({"ReflectionFactor"}, 0);
        textures[Paint::metallic_map] = inputs.texture({"ReflectionFactor"});
        return description;
    }
    paint.maps[Paint::roughness_map].is_inverted = true;
    const bool is_lambert =
        surface.material && lowercase((*surface.material->record)["ShadingModel"].string()) == "lambert";
    const bool has_highlight = mean(inputs.color({"SpecularColor"}, 1)) * inputs.number({"SpecularFactor"}, 1) > 0.0 ||
                               inputs.texture({"SpecularColor", "SpecularFactor"});
    if (is_lambert || !has_highlight) paint.roughness = 1.0f;
    return description;
}

void add_physical_inputs(const Inputs& inputs, Description& description) {
    Paint& paint = description.paint;
    paint.color = inputs.color({"basecolor"}, 1) * inputs.number({"base", "baseweight"}, 1);
    paint.metallic = inputs.number({"metalness", "basemetalness", "metallic"}, 0);
    paint.opacity = mean(inputs.color({"opacity", "geometryopacity"}, 1));
    paint.emissive = inputs.color({"emissioncolor", "emitcolor", "emissive"}, 0);
    description.emissive_factor = inputs.number({"emission", "emissionweight", "emissiveintensity"}, 1);

    const bool is_glossiness = inputs.number({"roughnessinv", "useglossiness"}, 0) == 1;
    const float roughness = inputs.number({"specularroughness", "roughness", "glossiness"}, 0.5);
    paint.roughness = is_glossiness ? 1.0f - roughness : roughness;
    paint.maps[Paint::roughness_map].is_inverted = is_glossiness;

    const auto prefer = [&](Paint::Slot slot, Names names) {
        if (const Object* texture = inputs.texture(names)) description.textures[slot] = texture;
    };
    description.textures[Paint::roughness_map] = inputs.texture({"specularroughness", "roughness", "glossiness"});
    prefer(Paint::color_map, {"basecolor", "color"});
    prefer(Paint::metallic_map, {"metalness", "basemetalness", "metallic"});
    prefer(Paint::opacity_map, {"opacity", "geometryopacity", "cutout", "alpha"});
    prefer(Paint::emissive_map, {"emissioncolor", "emitcolor", "emissive", "emission"});
    prefer(Paint::occlusion_map, {"ao", "ambientocclusion"});
    prefer(Paint::bump_map, {"normalcamera", "normal", "norm", "bump"});

    Material& layers = description.layers;
    layers.transmission = unit(inputs.number({"transmission", "transmissionweight", "transparency"}, 0) *
                               inputs.number({"enabletransmission"}, 1));
    layers.ior = std::clamp(inputs.number({"specularior", "transior", "indexofrefraction"}, layers.ior), 1.0, 4.0);
    layers.clearcoat =
        unit(inputs.number({"coat", "coating", "coatweight", "clearcoat"}, 0) * inputs.number({"enableclearcoat"}, 1));
    layers.clearcoat_roughness = unit(inputs.number({"coatroughness", "clearcoatroughness"}, 0));
}

// Fills the paint's maps, and numbers the UV sets that they name. False if they name more than a Geometry has.
bool place_maps(Description& description, VertexNeeds& needs) {
    std::vector<std::string_view> sets;
    Paint& paint = description.paint;
    for (const auto& [map, texture] : std::views::zip(paint.maps, description.textures)) {
        if (!texture) continue;
        const std::string_view set = texture->string("UVSet") == "default" ? "" : texture->string("UVSet");
        if (!std::ranges::contains(sets, set)) sets.push_back(set);
        const bool is_inverted = map.is_inverted;
        map = map_of(*texture);
        map.is_inverted = is_inverted;
        map.texture.uv_set = sets.size() > 1 && set == sets[1] ? 1 : 0;
    }
    // In second place no name would mean the mesh's second set, where it means its first.
    if (sets.size() > 1 && sets[1].empty()) sets[1] = "default";
    std::ranges::copy(sets | std::views::take(2), needs.uv_sets.begin());

    Paint::Map& opacity = paint.maps[Paint::opacity_map];
    if (!opacity.image.empty()) paint.opacity = 1.0f;
    if (opacity.image == paint.maps[Paint::color_map].image) opacity = {};  // its alpha is meant, which is used anyway
    return sets.size() <= 2;
}

}  // namespace

Materials read_materials(const Document& document, std::span<const Surface> surfaces,
                         const std::filesystem::path& file) {
    Materials result{.needs = std::vector<VertexNeeds>(surfaces.size())};
    std::vector<Description> descriptions;
    std::vector<Paint> paints;
    for (const auto& [surface, needs] : std::views::zip(surfaces, result.needs)) {
        document.spend(2 * sizeof(Material));
        const Inputs inputs(surface);
        Description& description = descriptions.emplace_back(describe_phong(document, surface, inputs));
        if (inputs.find({"basecolor"})) add_physical_inputs(inputs, description);
        if (description.emissive_factor <= 0.0f) description.textures[Paint::emissive_map] = nullptr;
        if (!place_maps(description, needs))
            warn(text("{}: material \"{}\" uses more than two UV sets; the others are drawn with its first",
                      file.string(), description.paint.name));
        paints.push_back(std::move(description.paint));
    }

    result.materials = translate_paints(paints, file, embedded_images(document));
    for (const auto& [named, needs, description] : std::views::zip(result.materials, result.needs, descriptions)) {
        Material& material = named.material;
        material.emissive *= std::max(description.emissive_factor, 0.0f);
        material.transmission = description.layers.transmission;
        material.ior = description.layers.ior;
        material.clearcoat = description.layers.clearcoat;
        material.clearcoat_roughness = description.layers.clearcoat_roughness;
        needs.tangent_set = uv_set_for_tangents(material);
        // Beside a colour map, vertex colours are data for a game's shader, such as how far the wind moves a leaf.
        needs.colors = !description.textures[Paint::color_map];
    }
    return result;
}

}  // namespace lambent::fbx
