#include "render/scene/texture_atlas.h"

#include <algorithm>

#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"
#include "gpu/upload.h"
#include "render/scene/texture_records.h"

namespace lambent {
namespace {

static_assert(std::to_underlying(Wrap::clamp) == 1 && std::to_underlying(Wrap::mirror) == 2);

gpu::ImageDesc levels_of(const TextureAtlas::Entry& entry) {
    return {entry.size, entry.source.camera ? gpu::Format::rgba16f : gpu::Format::rgba8, count_mipmaps(entry.size)};
}

void write_header(const TextureAtlas::Entry& entry, std::uint64_t first_word, std::span<std::uint32_t> header) {
    using namespace shader;
    const gpu::Sampler& sampler = entry.sampler;
    const gpu::ImageDesc desc = levels_of(entry);
    header[atlas_size_word] = desc.size.height << 16 | desc.size.width;
    header[atlas_flag_word] =
        (sampler.mipmaps == MipFilter::none ? 1 : desc.levels) | when(entry.source.meaning.is_srgb, atlas_is_srgb) |
        when(static_cast<bool>(entry.source.camera), atlas_is_half) |
        when(sampler.magnify == Filter::linear, atlas_magnifies_linearly) |
        when(sampler.minify == Filter::linear, atlas_minifies_linearly) |
        when(sampler.mipmaps == MipFilter::linear, atlas_blends_levels) |
        (std::to_underlying(sampler.wrap_u) | std::to_underlying(sampler.wrap_v) << 2) << atlas_wrap_shift |
        sampler.anisotropy << atlas_anisotropy_shift;
    for (std::uint32_t level = 0; level < desc.levels; ++level)
        header[atlas_level_words + level] = first_word + desc.bytes_before(level) / 4;
}

}  // namespace

void write_levels(const TextureSource& source, Size size, std::span<Rgba8> levels) {
    if (size == source.image->size) return write_mipmaps(*source.image, source.meaning, levels);
    write_mipmaps(resized(*source.image, size), source.meaning, levels);
}

void TextureAtlas::fill(gpu::Device& device, const std::map<std::uint32_t, Entry>& entries) {
    std::uint64_t words =
        std::uint64_t{shader::atlas_header_words} * (entries.empty() ? 1 : entries.rbegin()->first + 1);
    first_words_.clear();
    std::vector<const Entry*> images;
    for (const Entry& entry : std::views::values(entries)) {
        if (!first_words_.try_emplace(entry.source, words).second) continue;
        words += levels_of(entry).bytes_before(count_mipmaps(entry.size)) / 4;
        if (entry.source.image) images.push_back(&entry);
    }
    const std::uint64_t side = std::min(std::bit_floor(device.capabilities().max_image_side), 32768u);
    if (words > side * side)
        fail("the scene's textures take {} MB, and the device has room for {} MB", words >> 18, side * side >> 18);
    const std::uint64_t width = std::bit_ceil(static_cast<std::uint64_t>(std::ceil(std::sqrt(words))));
    const gpu::ImageUpload upload = stage_image(
        device, {Size(width, divide_up(words, width)), gpu::Format::r32u, 1, gpu::bit_of(gpu::Layout::general)});

    for (const auto& [index, entry] : entries)
        write_header(entry, first_words_.at(entry.source),
                     upload.texels.mapped<std::uint32_t>().subspan(std::size_t{shader::atlas_header_words} * index));
    parallel_for(images.size(), [&](std::size_t i) {
        const Entry& entry = *images[i];
        write_levels(entry.source, entry.size,
                     upload.texels.mapped<Rgba8>().subspan(
                         first_words_.at(entry.source), levels_of(entry).bytes_before(count_mipmaps(entry.size)) / 4));
    });
    upload_images(device, {&upload, 1});
    image_ = {upload.image, {gpu::Layout::sampled}};
}

void TextureAtlas::add_picture(FrameGraph& graph, ImageId atlas, Entity camera, ImageId picture) const {
    const gpu::ImageDesc desc = graph.desc_of(picture);
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        const auto first =
            static_cast<std::uint32_t>(first_words_.at({.camera = camera}) + desc.bytes_before(level) / 4);
        graph.add_compute({.name = "camera texture",
                           .pipeline = {{"scene/store_texture.comp"}},
                           .slots = {{"picture", picture}, {"atlas", atlas, Mode::modify}},
                           .params = push_constants(shader::AtlasStoreParams{first, level}),
                           .groups = divide_up(desc.size_of(level).area(), 64uz)});
    }
}

}  // namespace lambent
