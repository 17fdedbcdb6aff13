#include "assets/paint.h"

#include <algorithm>
#include <ranges>

#include "assets/images/codecs.h"
#include "assets/model_files.h"
#include "assets/shader/shader.h"
#include "assets/udim.h"
#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent {
namespace {

struct Images {
    std::map<std::string, Asset<Image>> by_reference;
    glm::uvec2 udim_grid{1};  // the same for all, since one map may be packed into another
};

Image read_map(const std::filesystem::path& model, const std::string& reference) {
    if (const auto found = find_model_file(model, reference)) return decode_image(read_file(*found));
    throw Error(why_missing(model, reference));
}

Images read_maps(std::span<const Paint> paints, const std::filesystem::path& file, const EmbeddedImages& embedded) {
    Images images;
    for (const Paint& paint : paints) {
        for (const Paint::Map& map : paint.maps) images.by_reference[map.image];
    }
    std::vector<std::pair<const std::string, Asset<Image>>*> entries;
    for (auto& entry : images.by_reference) {
        if (!entry.first.empty()) entries.push_back(&entry);
    }
    std::vector<UdimTiles> tiles(entries.size());
    parallel_for(entries.size(), [&](std::size_t index) {
        auto& [reference, image] = *entries[index];
        try {
            if (is_udim(reference)) {
                tiles[index] = read_udim_tiles(file, reference);
            } else {
                std::optional<Image> inside = embedded ? embedded(reference) : std::nullopt;
                image = make_asset(inside ? std::move(*inside) : read_map(file, reference));
            }
        } catch (const Error& error) {
            warn_of_missing_texture(file, text("image \"{}\": {}", reference, error.what()));
        }
    });
    for (const UdimTiles& set : tiles) images.udim_grid = max(images.udim_grid, grid_of(set));
    for (const auto& [entry, set] : std::views::zip(entries, tiles)) {
        if (!set.empty()) entry->second = make_asset(join_tiles(std::exchange(set, {}), images.udim_grid));
    }
    return images;
}

// Copies a map into one channel of a texture, since glTF packs what these formats keep apart.
void pack_channel(Texture& texture, int channel, const Texture& map, bool inverts = false) {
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
            const std::uint8_t value = texel(*map.image, x, y)[source_channel];
            packed.at(x, y)[channel] = inverts ? 255 - value : value;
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

Material translate(const Paint& paint, const Images& images) {
    const auto texture = [&](Paint::Slot slot) {
        Texture filled = paint.maps[slot].texture;
        filled.image = images.by_reference.at(paint.maps[slot].image);
        if (is_udim(paint.maps[slot].image)) spread_over(images.udim_grid, filled);
        return filled;
    };
    Material material{.double_sided = true};
    material.base_color_texture = texture(Paint::color_map);
    // A colour map replaces the colour, as it does in the programs that write these files.
    if (!material.base_color_texture.image) material.base_color = clamp(paint.color, 0.0f, 1.0f);
    material.alpha = glm::clamp(paint.opacity, 0.0f, 1.0f);
    pack_channel(material.base_color_texture, 3, texture(Paint::opacity_map));
    material.alpha_mode = AlphaMode::automatic;  // these formats do not say how alpha is meant
    material.alpha_mode = alpha_mode_of(material);

    // Blinn-Phong's exponent n matches a microfacet alpha of sqrt(2 / (n + 2)) (Walter et al. 2007).
    const float matched = paint.shininess > 0.0f ? std::pow(2.0f / (paint.shininess + 2.0f), 0.25f) : 0.6f;
    const Texture roughness = texture(Paint::roughness_map);
    const Texture metalness = texture(Paint::metallic_map);
    material.roughness = roughness.image ? 1.0f : glm::clamp(paint.roughness.value_or(matched), 0.0f, 1.0f);
    material.metallic = metalness.image ? 1.0f : glm::clamp(paint.metallic, 0.0f, 1.0f);
    pack_channel(material.metallic_roughness_texture, 1, roughness, paint.maps[Paint::roughness_map].is_inverted);
    pack_channel(material.metallic_roughness_texture, 2, metalness);

    material.emissive_texture = texture(Paint::emissive_map);
    material.emissive = material.emissive_texture.image ? Vec3(1.0f) : max(paint.emissive, 0.0f);
    material.occlusion_texture = texture(Paint::occlusion_map);
    if (const Texture bump = texture(Paint::bump_map); bump.image && looks_like_normals(*bump.image))
        material.normal_texture = bump;
    return material;
}

}  // namespace

std::vector<Model::NamedMaterial> translate_paints(std::span<const Paint> paints, const std::filesystem::path& file,
                                                   const EmbeddedImages& embedded) {
    const Images images = read_maps(paints, file, embedded);
    std::vector<Model::NamedMaterial> materials(paints.size());
    parallel_for(paints.size(),
                 [&](std::size_t index) { materials[index] = {paints[index].name, translate(paints[index], images)}; });
    return materials;
}

}  // namespace lambent
