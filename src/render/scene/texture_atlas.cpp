#include "render/scene/texture_atlas.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"
#include "gpu/upload.h"

namespace lambent {
namespace {

static_assert(std::to_underlying(Wrap::clamp) == 1 && std::to_underlying(Wrap::mirror) == 2);

using Half4 = glm::u16vec4;

std::uint32_t pack_pair(glm::uvec2 pair) {
    return pair.y << 16 | pair.x;
}

std::uint32_t flags_of(const TextureAtlas::Entry& entry) {
    using namespace shader;
    const gpu::Sampler& sampler = entry.sampler;
    return (sampler.mipmaps == MipFilter::none ? 1 : count_mipmaps(entry.size)) |
           when(sampler.magnify == Filter::linear, atlas_magnifies_linearly) |
           when(sampler.minify == Filter::linear, atlas_minifies_linearly) |
           when(sampler.mipmaps == MipFilter::linear, atlas_blends_levels) |
           (std::to_underlying(sampler.wrap_u) | std::to_underlying(sampler.wrap_v) << 2) << atlas_wrap_shift |
           sampler.anisotropy << atlas_anisotropy_shift;
}

struct Patch {
    Size size;
    std::uint32_t* corner;
};

// In shelves, the tallest first. The width is a power of two, at which a texel's middle has an exact UV.
Size pack(std::vector<Patch> patches, std::uint32_t limit) {
    std::ranges::stable_sort(patches, std::greater(), [](const Patch& patch) { return patch.size.height; });
    double area = 1.0;
    std::uint32_t widest = 1;
    for (const Patch& patch : patches) {
        area += static_cast<double>(patch.size.area());
        widest = std::max(widest, patch.size.width);
    }
    const auto wanted = static_cast<std::uint32_t>(std::sqrt(area / 2.0));
    for (Size size{std::bit_ceil(std::max(widest, std::min(wanted, limit))), 1};; size = {2 * size.width, 1}) {
        glm::uvec2 next(0);
        for (const Patch& patch : patches) {
            if (next.x + patch.size.width > size.width) next = {0, size.height};
            *patch.corner = pack_pair(next);
            next.x += patch.size.width;
            size.height = std::max(size.height, next.y + patch.size.height);
        }
        if (size.height <= limit) return size;
        if (size.width >= limit)
            fail(
                "the scene's textures have {:.0f} million texels with their mipmaps, and do not fit in the device's "
                "largest image, of {}x{}",
                area / 1e6, limit, limit);
    }
}

// As linear values.
void write_image(const TextureAtlas::Entry& entry, const shader::AtlasEntry& place, std::span<Half4> atlas,
                 std::size_t width) {
    std::array<std::uint16_t, 256> plain{};
    std::array<std::uint16_t, 256> color{};
    for (int byte = 0; byte < 256; ++byte) {
        const float value = static_cast<float>(byte) / 255.0f;
        plain[byte] = glm::packHalf1x16(value);
        color[byte] = entry.source.meaning.is_srgb ? glm::packHalf1x16(linear_from_srgb(value)) : plain[byte];
    }
    const gpu::ImageDesc desc{entry.size, gpu::Format::rgba8, count_mipmaps(entry.size)};
    std::vector<Rgba8> levels(desc.bytes_before(desc.levels) / sizeof(Rgba8));
    write_levels(entry.source, entry.size, levels);
    const Rgba8* row = levels.data();
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        const glm::uvec2 corner = corner_of(place, level);
        const Size size = desc.size_of(level);
        for (std::uint32_t y = 0; y < size.height; ++y, row += size.width) {
            std::transform(row, row + size.width, &atlas[(corner.y + y) * width + corner.x], [&](Rgba8 texel) {
                return Half4(color[texel.r], color[texel.g], color[texel.b], plain[texel.a]);
            });
        }
    }
}

}  // namespace

void write_levels(const TextureSource& source, Size size, std::span<Rgba8> levels) {
    if (size == source.image->size) return write_mipmaps(*source.image, source.meaning, levels);
    write_mipmaps(resized(*source.image, size), source.meaning, levels);
}

void TextureAtlas::fill(gpu::Device& device, const std::map<std::uint32_t, Entry>& entries) {
    places_.clear();
    std::vector<Patch> patches;
    std::vector<const Entry*> images;
    for (const Entry& entry : std::views::values(entries)) {
        const auto [place, is_new] =
            places_.try_emplace(entry.source, pack_pair({entry.size.width, entry.size.height}));
        if (!is_new) continue;
        const Size second = gpu::ImageDesc{entry.size}.size_of(1);
        patches.push_back({entry.size, &place->second.corner});
        patches.push_back({{second.width + std::max(second.width / 2, 1u), second.height + count_mipmaps(second)},
                           &place->second.tail});
        if (entry.source.image) images.push_back(&entry);
    }
    const Size size = pack(std::move(patches), std::min(std::bit_floor(device.capabilities().max_image_side), 32768u));
    const gpu::ImageUpload upload =
        stage_image(device, {size, gpu::Format::rgba16f, 1, gpu::bit_of(gpu::Layout::general)});
    const std::span<Half4> texels = upload.texels.mapped<Half4>();
    std::ranges::fill(texels, Half4(0));
    parallel_for(images.size(),
                 [&](std::size_t i) { write_image(*images[i], places_.at(images[i]->source), texels, size.width); });
    upload_images(device, {&upload, 1});
    image_ = {upload.image, {gpu::Layout::sampled}};

    std::vector<shader::AtlasEntry> table;
    for (const auto& [index, entry] : entries) {
        table.resize(index + 1, places_.at(entry.source));
        table[index].flags = flags_of(entry);
    }
    table_ = push_constants(1.0f / Vec2(size.width, size.height));
    table_.append_range(bytes_of(table));
}

Slots TextureAtlas::slots(FrameGraph& graph, ImageId atlas) const {
    return {{"textures", atlas, Mode::read, {}}, {"atlas_texel", graph.upload(table_)}};
}

void TextureAtlas::add_picture(FrameGraph& graph, ImageId atlas, Entity camera, ImageId picture) const {
    const gpu::ImageDesc desc = graph.desc_of(picture);
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        const glm::uvec2 corner = corner_of(places_.at({.camera = camera}), level);
        graph.add_compute({.name = "camera texture",
                           .pipeline = {{"scene/store_texture.comp"}},
                           .slots = {{"picture", picture}, {"atlas", atlas, Mode::modify}},
                           .params = push_constants(shader::AtlasStoreParams{corner, level}),
                           .groups = divide_up(desc.size_of(level).area(), 64uz)});
    }
}

}  // namespace lambent
