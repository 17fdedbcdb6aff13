#include "assets/assimp/materials.h"

#include <assimp/material.h>

#include <algorithm>

#include "assets/images/codecs.h"
#include "assets/paint.h"
#include "core/math.h"

namespace lambent {
namespace {

std::optional<Image> embedded_image(const aiScene& scene, const std::string& name) {
    const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
    if (!embedded) return std::nullopt;
    if (embedded->mHeight == 0) return decode_image({&embedded->pcData->b, embedded->mWidth});
    Image image(checked_image_size(embedded->mWidth, embedded->mHeight));
    std::ranges::transform(std::span(embedded->pcData, image.pixels.size()), image.pixels.begin(),
                           [](const aiTexel& texel) { return Rgba8(texel.r, texel.g, texel.b, texel.a); });
    return image;
}

// The first of these kinds that the material has.
Paint::Map map_of(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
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
        Paint::Map map{path.C_Str(),
                       {.uv_set = uv_set == 1 ? 1 : 0, .wrap_u = wrap(modes[0]), .wrap_v = wrap(modes[1])}};
        map.image = map.image.substr(0, map.image.find('"'));  // X3D lists other URLs to fall back on
        aiUVTransform transform;
        material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        map.place({transform.mTranslation.x, transform.mTranslation.y}, {transform.mScaling.x, transform.mScaling.y});
        return map;
    }
    return {};
}

Paint paint_of(const aiMaterial& material) {
    const auto number = [&](const char* key, unsigned type, unsigned index) {
        float value = 0.0f;
        const bool is_given = material.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value);
        return is_given ? std::optional(value) : std::nullopt;
    };
    const auto color = [&](const char* key, unsigned type, unsigned index) {
        aiColor3D value;
        const bool is_given = material.Get(key, type, index, value) == AI_SUCCESS;
        return is_given ? std::optional(Vec3(value.r, value.g, value.b)) : std::nullopt;
    };
    Paint paint{.name = material.GetName().C_Str()};
    paint.color = color(AI_MATKEY_BASE_COLOR).value_or(color(AI_MATKEY_COLOR_DIFFUSE).value_or(paint.color));
    paint.emissive = color(AI_MATKEY_COLOR_EMISSIVE).value_or(paint.emissive);
    paint.opacity = number(AI_MATKEY_OPACITY).value_or(paint.opacity);
    paint.shininess = number(AI_MATKEY_SHININESS).value_or(paint.shininess);
    paint.metallic = number(AI_MATKEY_METALLIC_FACTOR).value_or(paint.metallic);
    paint.roughness = number(AI_MATKEY_ROUGHNESS_FACTOR);
    paint.maps[Paint::color_map] = map_of(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    paint.maps[Paint::opacity_map] = map_of(material, {aiTextureType_OPACITY});
    paint.maps[Paint::roughness_map] = map_of(material, {aiTextureType_DIFFUSE_ROUGHNESS});
    paint.maps[Paint::metallic_map] = map_of(material, {aiTextureType_METALNESS});
    paint.maps[Paint::emissive_map] = map_of(material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    paint.maps[Paint::occlusion_map] = map_of(material, {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP});
    paint.maps[Paint::bump_map] =
        map_of(material, {aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, aiTextureType_HEIGHT});
    return paint;
}

}  // namespace

std::vector<Model::NamedMaterial> import_materials(const aiScene& scene, const std::filesystem::path& file,
                                                   bool has_srgb_colors) {
    std::vector<Paint> paints;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        Paint& paint = paints.emplace_back(paint_of(*material));
        for (int i = 0; has_srgb_colors && i < 3; ++i) paint.color[i] = linear_from_srgb(paint.color[i]);
    }
    // In these formats, colours on the vertices take the place of the material's.
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        Paint& paint = paints.at(mesh->mMaterialIndex);
        if (mesh->HasVertexColors(0)) paint.color = Vec3(1.0f);
    }
    return translate_paints(paints, file, [&](const std::string& name) { return embedded_image(scene, name); });
}

}  // namespace lambent
