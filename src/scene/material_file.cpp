#include "scene/material_file.h"

#include "core/files.h"

namespace lambent {
namespace {

constexpr std::size_t format_version = 1;

}  // namespace

Asset<Material> read_material_file(const std::filesystem::path& file, References& references) {
    return parse_material(as_text(within(file.string(), [&] { return read_file(file); })), file, references);
}

Asset<Material> parse_material(std::string_view contents, const std::filesystem::path& file, References& references) {
    return within(file.string(), [&]() -> Asset<Material> {
        const Json root = Json::parse(contents);
        check_format(root, format_version);
        Json::Object fields(std::from_range, root.unique_members());
        std::erase_if(fields, [](const auto& member) { return member.first == "format"; });
        if (root["file"]) fail("a material file cannot stand on another");

        const Scene empty;
        References own{empty, file.parent_path(), references.project, references.loaded};
        Material material;
        Codec<Material>::decode(material, fields, {}, own);
        references.loaded = std::move(own.loaded);
        return {make_asset(std::move(material)).data, std::filesystem::absolute(file).lexically_normal()};
    });
}

void rebase(Material& material, const Asset<Material>& file) {
    const Material before = material.file ? *material.file : Material{};
    Material merged = file ? *file : Material{};
    Parameters parameters = merged.parameters;
    for (const auto& [name, value] : material.parameters) {
        if (!before.parameters.contains(name) || before.parameters.at(name) != value) parameters[name] = value;
    }
    for (const Field& field : Codec<Material>::fields()) {
        if (!field.equal(field.member(&material), field.member(&before)))
            field.copy(const_cast<void*>(field.member(&merged)), field.member(&material));
    }
    merged.parameters = std::move(parameters);
    merged.file = file;
    material = std::move(merged);
}

void remember_images(References& references, const Material& material) {
    for (const Asset<Image>& image : images_of(material)) references.slot_for<Image>(image.file) = image.data;
}

Material load_material(const std::filesystem::path& file, const std::filesystem::path& project) {
    if (extension_of(file) == ".wshader")
        return {.alpha_mode = AlphaMode::automatic, .shader = load_shader(file, project)};
    if (extension_of(file) != ".wmat") fail("{}: a material is a .wmat or a .wshader", file.string());
    const Scene empty;
    References references{empty, {}, project};
    Material material;
    rebase(material, read_material_file(file, references));
    return material;
}

std::string text_of(Material material, const std::filesystem::path& folder) {
    material.file = {};
    Codec<Material>::check(material);
    if (std::ranges::any_of(textures_of(material), [](const Texture* texture) { return bool(texture->camera); }))
        fail("a texture that shows a camera can be saved only in a scene");
    const Scene empty;
    References references{empty, folder};
    Json::Object root{{"format", static_cast<double>(format_version)}};
    root.append_range(Codec<Material>::encode(material, references).members());
    return Json(std::move(root)).dump() + "\n";
}

void save_material(Material material, const std::filesystem::path& file) {
    const std::filesystem::path folder = std::filesystem::absolute(file).lexically_normal().parent_path();
    within(file.string(), [&] { write_file(file, bytes_of(text_of(std::move(material), folder))); });
}

}  // namespace lambent
