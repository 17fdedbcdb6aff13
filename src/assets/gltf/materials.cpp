#include <map>

#include "assets/gltf/properties.h"
#include "assets/gltf/sections.h"
#include "assets/images/codecs.h"
#include "core/parallel.h"

namespace lambent::gltf {
namespace {

// A slot that waits for its image.
struct Request {
    Texture* texture;
    std::uint32_t image;
};

Wrap wrap_from(const Json& code) {
    switch (code.count_or(0)) {
        case 33071: return Wrap::clamp;
        case 33648: return Wrap::mirror;
        default: return Wrap::repeat;
    }
}

void read_sampler(const Json& sampler, Texture& texture) {
    // OpenGL's codes: the lowest bit asks for linear texels, and from 9984 on the next for linear mipmaps.
    const std::size_t minify = sampler["minFilter"].count_or(9987);
    texture.wrap_u = wrap_from(sampler["wrapS"]);
    texture.wrap_v = wrap_from(sampler["wrapT"]);
    texture.magnify = sampler["magFilter"].count_or(9729) & 1 ? Filter::linear : Filter::nearest;
    texture.minify = minify & 1 ? Filter::linear : Filter::nearest;
    texture.mipmaps = minify < 9984 ? MipFilter::none : minify & 2 ? MipFilter::linear : MipFilter::nearest;
}

void read_texture(const Document& document, const Json& slot, Texture& texture, std::vector<Request>& requests) {
    const Json& entry = document.at("textures", slot["index"]);
    if (entry["sampler"]) read_sampler(document.at("samplers", entry["sampler"]), texture);
    read_properties(slot, texture_transform_properties(), texture);
    const std::size_t uv_set =
        follow(slot, "extensions/KHR_texture_transform/texCoord").count_or(slot["texCoord"].count_or(0));
    texture.uv_set = static_cast<int>(std::min(uv_set, 255uz));

    // KTX2 and DDS are decoded to RGBA like the rest, so their fallback costs no more memory, and has lost less.
    for (const char* path : {"extensions/EXT_texture_webp/source", "source", "extensions/KHR_texture_basisu/source",
                             "extensions/MSFT_texture_dds/source"}) {
        if (const Json& source = follow(entry, path)) {
            requests.push_back({&texture, document.index("images", source)});
            return;
        }
    }
}

void read_material(const Document& document, const Json& source, Material& material, std::vector<Request>& requests) {
    const Json& extensions = source["extensions"];
    material.specular_glossiness = static_cast<bool>(extensions["KHR_materials_pbrSpecularGlossiness"]);
    material.metallic = material.roughness = material.specular_glossiness ? 0.0f : 1.0f;
    material.unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
    material.double_sided = source["doubleSided"].boolean_or(false);
    const std::string mode = source["alphaMode"].string_or("OPAQUE");
    material.alpha_mode = mode == "BLEND" ? AlphaMode::blend : mode == "MASK" ? AlphaMode::mask : AlphaMode::opaque;

    // Beside specular-glossiness, the metallic-roughness block is only a fallback.
    Json::Object members(std::from_range, source.members());
    if (material.specular_glossiness)
        std::erase_if(members, [](const auto& member) { return member.first == "pbrMetallicRoughness"; });
    const Json used(std::move(members));
    read_properties(used, material_properties(), material);
    for (const TextureProperty& property : texture_properties()) {
        if (const Json& slot = follow(used, property.path)) {
            within(property.path, [&] { read_texture(document, slot, material.*property.texture, requests); });
        }
    }
}

Asset<Image> read_image(const Document& document, std::uint32_t index) {
    const Json& image = document["images"].items()[index];
    const std::string uri = image["uri"].string_or("");
    const std::string name =
        uri.empty() || uri.starts_with("data:") ? text("images[{}]", index) : text("image \"{}\"", uri);
    return within(name, [&]() -> Asset<Image> {
        if (uri.empty()) return make_asset(decode_image(document.view(image["bufferView"])));
        if (const std::optional<Bytes> bytes = document.read_uri(uri)) return make_asset(decode_image(*bytes));
        warn_of_missing_texture(document.file(), text("{} {}", name, document.why_missing(uri)));
        return {};
    });
}

}  // namespace

void read_materials(const Document& document, Model& model) {
    std::vector<Request> requests;
    model.materials.resize(document["materials"].items().size());
    for_each_item("materials", document["materials"], [&](const Json& source, std::size_t index) {
        model.materials[index].name = source["name"].string_or("");
        read_material(document, source, model.materials[index].material, requests);
    });

    // Images that have the same file or view are decoded once.
    const std::span<const Json> sources = document["images"].items();
    std::map<std::string, std::uint32_t> first_with;
    std::map<std::uint32_t, std::uint32_t> first_like;
    for (const Request& request : requests) {
        if (first_like.contains(request.image)) continue;
        const std::string identity = within(text("images[{}]", request.image), [&] {
            const std::string uri = sources[request.image]["uri"].string_or("");
            return uri.empty() ? sources[request.image]["bufferView"].dump() : "uri " + document.identity_of(uri);
        });
        first_like[request.image] = first_with.try_emplace(identity, request.image).first->second;
    }
    std::vector<Asset<Image>> images(sources.size());
    parallel_for(images.size(), [&](std::size_t index) {
        const auto found = first_like.find(index);
        if (found != first_like.end() && found->second == index) images[index] = read_image(document, found->second);
    });
    for (const Request& request : requests) request.texture->image = images[first_like[request.image]];
}

}  // namespace lambent::gltf
