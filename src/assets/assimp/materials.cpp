#include "assets/assimp/materials.h"

#include <assimp/material.h>

#include <algorithm>

#include "assets/images/codecs.h"
#include "assets/shader/shader.h"
#include "core/math.h"
#include "core/parallel.h"
#include "core/root_folder.h"
#include "core/text.h"

namespace lambent {
namespace {

using Images = std::map<std::string, Asset<Image>>;

constexpr aiTextureType used_types[] = {aiTextureType_BASE_COLOR,    aiTextureType_DIFFUSE,
                                        aiTextureType_OPACITY,       aiTextureType_NORMALS,
                                        aiTextureType_HEIGHT,        aiTextureType_EMISSIVE,
                                        aiTextureType_METALNESS,     aiTextureType_DIFFUSE_ROUGHNESS,
                                        aiTextureType_LIGHTMAP,      aiTextureType_AMBIENT_OCCLUSION,
                                        aiTextureType_NORMAL_CAMERA, aiTextureType_EMISSION_COLOR};

Image read_texture(const aiScene& scene, const std::filesystem::path& folder, const std::string& reference) {
    if (const aiTexture* embedded = scene.GetEmbeddedTexture(reference.c_str())) {
        if (embedded->mHeight == 0) return decode_image({&embedded->pcData->b, embedded->mWidth});
        Image image(checked_image_size(embedded->mWidth, embedded->mHeight));
        std::ranges::transform(std::span(embedded->pcData, image.pixels.size()), image.pixels.begin(),
                               [](const aiTexel& texel) { return Rgba8(texel.r, texel.g, texel.b, texel.a); });
        return image;
    }
    // These formats often hold a path of the author's machine, while the file lies beside the model.
    const std::string name = reference.substr(reference.find_last_of("/\\") + 1);
    for (const std::string& candidate : {reference, name, "textures/" + name, "../textures/" + name}) {
        if (!is_in_root_folder(folder / candidate)) continue;
        if (const auto found = find_file(folder, candidate)) return decode_image(read_file(*found));
    }
    fail("not found");
}

Images read_textures(const aiScene& scene, const std::filesystem::path& file) {
    Images images;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        for (const aiTextureType type : used_types) {
            if (aiString path; material->GetTexture(type, 0, &path) == AI_SUCCESS) images[path.C_Str()];
        }
    }
    parallel_for(images.size(), [&](std::size_t index) {
        auto& [reference, image] = *std::next(images.begin(), static_cast<std::ptrdiff_t>(index));
        try {
            image = make_asset(read_texture(scene, file.parent_path(), reference));
        } catch (const Error& error) {
            warn_of_missing_texture(file, text("image \"{}\": {}", reference, error.what()));
        }
    });
    return images;
}

struct Source {
    const aiMaterial& material;
    const Images& images;

    std::optional<float> number(const char* key, unsigned type, unsigned index) const {
        float value = 0.0f;
        return material.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value) ? std::optional(value)
                                                                                           : std::nullopt;
    }
    std::optional<Vec3> color(const char* key, unsigned type, unsigned index) const {
        aiColor3D value;
        if (material.Get(key, type, index, value) != AI_SUCCESS) return std::nullopt;
        return max(Vec3(value.r, value.g, value.b), 0.0f);
    }
    // The first of these kinds that the material has.
    Texture texture(std::initializer_list<aiTextureType> types) const {
        for (const aiTextureType type : types) {
            aiString path;
            unsigned uv_set = 0;
            aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
            if (material.GetTexture(type, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes) != AI_SUCCESS) continue;
            const auto wrap = [](aiTextureMapMode mode) {
                return mode == aiTextureMapMode_Wrap     ? Wrap::repeat
                       : mode == aiTextureMapMode_Mirror ? Wrap::mirror
                                                         : Wrap::clamp;
            };
            aiUVTransform transform;
            material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
            // The transform is given for a v that runs up the image.
            return {.image = images.at(path.C_Str()),
                    .uv_set = uv_set == 1 ? 1 : 0,
                    .offset = {transform.mTranslation.x, 1.0f - transform.mScaling.y - transform.mTranslation.y},
                    .scale = {transform.mScaling.x, transform.mScaling.y},
                    .wrap_u = wrap(modes[0]),
                    .wrap_v = wrap(modes[1])};
        }
        return {};
    }
};

// Copies a map into one channel of a texture, since glTF packs what these formats keep apart.
void pack_channel(Texture& texture, int channel, const Texture& map) {
    if (!map.image) return;
    const Size from = map.image->size;
    const Image white({1, 1}, Rgba8(255));
    const Image& base = texture.image ? *texture.image : white;
    const int source_channel = channel == 3 && has_alpha(*map.image) ? 3 : 1;
    Image packed({std::max(base.size.width, from.width), std::max(base.size.height, from.height)});
    const auto texel = [&](const Image& image, std::size_t x, std::size_t y) {
        return image.at(x * image.size.width / packed.size.width, y * image.size.height / packed.size.height);
    };
    for (std::size_t y = 0; y < packed.size.height; ++y) {
        for (std::size_t x = 0; x < packed.size.width; ++x) {
            packed.at(x, y) = texel(base, x, y);
            packed.at(x, y)[channel] = texel(*map.image, x, y)[source_channel];
        }
    }
    if (!texture.image) texture = map;
    texture.image = make_asset(std::move(packed));
}

// OBJ's `bump` holds heights in some files and normals in others. Normals are blue; heights are grey.
bool looks_like_normals(const Image& image) {
    const auto blue = std::ranges::count_if(
        image.pixels, [](const Rgba8& pixel) { return pixel.b > pixel.r + 30 && pixel.b > pixel.g + 30; });
    return blue * 2 > std::ssize(image.pixels);
}

Material translate(const Source& source) {
    Material material{.double_sided = true};
    material.base_color_texture = source.texture({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    // A colour map replaces the colour, as it does in the programs that write these files.
    if (!material.base_color_texture.image) {
        material.base_color =
            min(source.color(AI_MATKEY_BASE_COLOR).value_or(source.color(AI_MATKEY_COLOR_DIFFUSE).value_or(Vec3(0.8f))),
                1.0f);
    }
    material.alpha = glm::clamp(source.number(AI_MATKEY_OPACITY).value_or(1.0f), 0.0f, 1.0f);
    pack_channel(material.base_color_texture, 3, source.texture({aiTextureType_OPACITY}));
    material.alpha_mode = AlphaMode::automatic;  // these formats do not say how alpha is meant
    material.alpha_mode = alpha_mode_of(material, nullptr);

    // Blinn-Phong's exponent n matches a microfacet alpha of sqrt(2 / (n + 2)) (Walter et al. 2007).
    const float shininess = source.number(AI_MATKEY_SHININESS).value_or(0.0f);
    const float matched = shininess > 0.0f ? std::pow(2.0f / (shininess + 2.0f), 0.25f) : 0.6f;
    const Texture roughness = source.texture({aiTextureType_DIFFUSE_ROUGHNESS});
    const Texture metalness = source.texture({aiTextureType_METALNESS});
    material.roughness =
        roughness.image ? 1.0f : glm::clamp(source.number(AI_MATKEY_ROUGHNESS_FACTOR).value_or(matched), 0.0f, 1.0f);
    material.metallic =
        metalness.image ? 1.0f : glm::clamp(source.number(AI_MATKEY_METALLIC_FACTOR).value_or(0.0f), 0.0f, 1.0f);
    pack_channel(material.metallic_roughness_texture, 1, roughness);
    pack_channel(material.metallic_roughness_texture, 2, metalness);

    material.emissive_texture = source.texture({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    material.emissive =
        material.emissive_texture.image ? Vec3(1.0f) : source.color(AI_MATKEY_COLOR_EMISSIVE).value_or(Vec3(0.0f));
    material.occlusion_texture = source.texture({aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP});
    material.normal_texture =
        source.texture({aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, aiTextureType_HEIGHT});
    if (material.normal_texture.image && !looks_like_normals(*material.normal_texture.image))
        material.normal_texture = {};
    return material;
}

}  // namespace

std::vector<Model::NamedMaterial> import_materials(const aiScene& scene, const std::filesystem::path& file) {
    const Images images = read_textures(scene, file);
    std::vector<Model::NamedMaterial> materials(scene.mNumMaterials);
    parallel_for(materials.size(), [&](std::size_t index) {
        const aiMaterial& material = *scene.mMaterials[index];
        materials[index] = {material.GetName().C_Str(), translate({material, images})};
    });
    // Assimp's stand-in for no material is grey, which would dim the vertex colours of a scan.
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        auto& [name, material] = materials.at(mesh->mMaterialIndex);
        if (name == AI_DEFAULT_MATERIAL_NAME && mesh->HasVertexColors(0)) material.base_color = Vec3(1.0f);
    }
    return materials;
}

}  // namespace lambent
