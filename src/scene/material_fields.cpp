#include "scene/material_file.h"

namespace lambent {
namespace {

constexpr FieldInfo fraction(std::string_view help) {
    return {.help = help, .min = 0, .max = 1};
}

constexpr FieldInfo color(std::string_view help) {
    return {.help = help, .unit = "linear RGB", .min = 0, .max = 1};
}

// Reading it sets the other fields too, so it comes first and stands for the whole material.
constexpr Field file_field() {
    Field row = field_of_type<Asset<Material>>("file", {.help = "A .wmat, which the other fields then change"});
    row.member = [](const void* owner) { return owner; };
    row.encode = [](const void* owner, const void*, References& references) {
        return Codec<Asset<Material>>::encode(static_cast<const Material*>(owner)->file, references);
    };
    row.decode = [](void* owner, const Json& value, const FieldInfo& info, References& references) {
        Asset<Material> file;
        Codec<Asset<Material>>::decode(file, value, info, references);
        rebase(*static_cast<Material*>(owner), file);
    };
    row.check = [](const void*, const FieldInfo&) {};
    row.equal = [](const void* owner, const void* other) {
        return static_cast<const Material*>(owner)->file == static_cast<const Material*>(other)->file;
    };
    row.copy = [](void* owner, const void* other) {
        static_cast<Material*>(owner)->file = static_cast<const Material*>(other)->file;
    };
    return row;
}

}  // namespace

Fields fields_of(const Texture*) {
    static constexpr Field fields[] = {
        field<&Texture::image>("file", {.help = "PNG, JPEG, WebP, KTX2, DDS, TIFF, TGA or BMP"}),
        field<&Texture::uv_set>("uv_set", {.help = "Which texture coordinates", .min = 0, .max = 1}),
        field<&Texture::offset>("offset", {.help = "Added to the coordinates last"}),
        field<&Texture::scale>("scale", {.help = "Multiplies the coordinates first"}),
        field<&Texture::rotation>("rotation", {.help = "Turns the coordinates", .unit = "degrees"}),
        field<&Texture::wrap_u>("wrap_u", {.help = "Past the left and right edges", .choices = "repeat|clamp|mirror"}),
        field<&Texture::wrap_v>("wrap_v", {.help = "Past the top and bottom edges", .choices = "repeat|clamp|mirror"}),
        field<&Texture::magnify>("magnify", {.help = "Filter when close", .choices = "linear|nearest"}),
        field<&Texture::minify>("minify", {.help = "Filter when far", .choices = "linear|nearest"}),
        field<&Texture::mipmaps>("mipmaps", {.help = "Filter between sizes", .choices = "linear|nearest|none"}),
        field<&Texture::camera>("camera", {.help = "Shows what this entity's camera sees, instead of a file"}),
    };
    return fields;
}

Fields fields_of(const Material*) {
    static constexpr Field fields[] = {
        file_field(),
        field<&Material::shader>("shader", {.help = "A .wshader"}),
        field<&Material::parameters>("parameters", {.help = "Of the shader; parameters.NAME sets one"}),
        field<&Material::base_color>("base_color", color("Diffuse colour, or a metal's reflectance")),
        field<&Material::alpha>("alpha", fraction("Coverage")),
        field<&Material::metallic>("metallic", fraction("0 is a dielectric, 1 a metal")),
        field<&Material::roughness>("roughness", fraction("0 is a mirror")),
        field<&Material::emissive>("emissive", {.help = "Light given off", .unit = "linear RGB", .min = 0}),
        field<&Material::emissive_strength>("emissive_strength",
                                            {.help = "Multiplies the light given off", .unit = "cd/m2", .min = 0}),
        field<&Material::normal_scale>("normal_scale", {.help = "Strength of the normal map"}),
        field<&Material::occlusion_strength>("occlusion_strength", fraction("Strength of the occlusion map")),
        field<&Material::alpha_mode>("alpha_mode", {.help = "What alpha does", .choices = "opaque|mask|blend|auto"}),
        field<&Material::alpha_cutoff>("alpha_cutoff", {.help = "Least alpha that a mask keeps", .min = 0}),
        field<&Material::double_sided>("double_sided", {.help = "Draw back faces too"}),
        field<&Material::unlit>("unlit", {.help = "Show the base colour as it is"}),
        field<&Material::base_color_texture>("base_color_texture", {.help = "sRGB colour, and alpha"}),
        field<&Material::metallic_roughness_texture>("metallic_roughness_texture",
                                                     {.help = "Roughness in green, metallic in blue"}),
        field<&Material::normal_texture>("normal_texture", {.help = "Tangent space, green up"}),
        field<&Material::occlusion_texture>("occlusion_texture", {.help = "Sky visibility in red"}),
        field<&Material::emissive_texture>("emissive_texture", {.help = "sRGB"}),
        field<&Material::ior>("ior", {.help = "Index of refraction", .min = 0}),
        field<&Material::specular>("specular", fraction("Strength of a dielectric's reflection")),
        field<&Material::specular_color>("specular_color",
                                         {.help = "Its tint when seen head-on", .unit = "linear RGB", .min = 0}),
        field<&Material::specular_texture>("specular_texture", {.help = "Strength in alpha"}),
        field<&Material::specular_color_texture>("specular_color_texture", {.help = "sRGB"}),
        field<&Material::specular_glossiness>("specular_glossiness",
                                              {.help = "Read the colours in the specular-glossiness way"}),
        field<&Material::clearcoat>("clearcoat", fraction("Strength of a clear coat")),
        field<&Material::clearcoat_roughness>("clearcoat_roughness", fraction("Its roughness")),
        field<&Material::clearcoat_normal_scale>("clearcoat_normal_scale", {.help = "Strength of its normal map"}),
        field<&Material::clearcoat_texture>("clearcoat_texture", {.help = "Strength in red"}),
        field<&Material::clearcoat_roughness_texture>("clearcoat_roughness_texture", {.help = "Roughness in green"}),
        field<&Material::clearcoat_normal_texture>("clearcoat_normal_texture", {.help = "Tangent space, green up"}),
        field<&Material::sheen_color>("sheen_color", color("Colour of a cloth's fibres")),
        field<&Material::sheen_roughness>("sheen_roughness", fraction("How far the sheen spreads")),
        field<&Material::sheen_color_texture>("sheen_color_texture", {.help = "sRGB"}),
        field<&Material::sheen_roughness_texture>("sheen_roughness_texture", {.help = "Roughness in alpha"}),
        field<&Material::transmission>("transmission", fraction("Share of light that passes through, as in glass")),
        field<&Material::thickness>("thickness",
                                    {.help = "Of the volume, in the mesh's units; 0 is a thin wall", .min = 0}),
        field<&Material::attenuation_color>("attenuation_color",
                                            color("What is left of white after the attenuation distance")),
        field<&Material::attenuation_distance>("attenuation_distance",
                                               {.help = "0 absorbs nothing", .unit = "m", .min = 0}),
        field<&Material::dispersion>("dispersion", {.help = "20 over the Abbe number", .min = 0}),
        field<&Material::caustics>(
            "caustics", {.help = "Whether it focuses light; auto if it has a volume", .choices = "auto|on|off"}),
        field<&Material::transmission_texture>("transmission_texture", {.help = "Share in red"}),
        field<&Material::thickness_texture>("thickness_texture", {.help = "Thickness in green"}),
        field<&Material::diffuse_transmission>("diffuse_transmission",
                                               fraction("Share of light that scatters through, as in a leaf")),
        field<&Material::diffuse_transmission_color>("diffuse_transmission_color", color("Its tint")),
        field<&Material::diffuse_transmission_texture>("diffuse_transmission_texture", {.help = "Share in alpha"}),
        field<&Material::diffuse_transmission_color_texture>("diffuse_transmission_color_texture", {.help = "sRGB"}),
        field<&Material::iridescence>("iridescence", fraction("Strength of a thin film")),
        field<&Material::iridescence_ior>("iridescence_ior", {.help = "Its index of refraction", .min = 1}),
        field<&Material::iridescence_thickness_min>("iridescence_thickness_min",
                                                    {.help = "Where its map is black", .unit = "nm", .min = 0}),
        field<&Material::iridescence_thickness_max>(
            "iridescence_thickness_max", {.help = "Where its map is white, or with none", .unit = "nm", .min = 0}),
        field<&Material::iridescence_texture>("iridescence_texture", {.help = "Strength in red"}),
        field<&Material::iridescence_thickness_texture>("iridescence_thickness_texture",
                                                        {.help = "Thickness in green"}),
        field<&Material::anisotropy>("anisotropy", fraction("How far highlights stretch")),
        field<&Material::anisotropy_rotation>("anisotropy_rotation",
                                              {.help = "Their direction, from the tangent", .unit = "degrees"}),
        field<&Material::anisotropy_texture>("anisotropy_texture",
                                             {.help = "Direction in red and green, strength in blue"}),
    };
    return fields;
}

std::vector<const Texture*> textures_of(const Material& material) {
    std::vector<const Texture*> textures;
    for (const Field& field : fields_of(&material)) {
        if (field.nested == &Codec<Texture>::fields)
            textures.push_back(static_cast<const Texture*>(field.member(&material)));
    }
    for (const auto& [name, value] : material.parameters) {
        if (const auto* texture = std::get_if<Texture>(&value)) textures.push_back(texture);
    }
    return textures;
}

std::vector<Asset<Image>> images_of(const Material& material) {
    std::vector<Asset<Image>> images;
    for (const Texture* texture : textures_of(material)) {
        if (texture->image) images.push_back(texture->image);
    }
    return images;
}

}  // namespace lambent
