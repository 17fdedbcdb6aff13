#include "render/scene/texture_cache.h"

#include <set>

#include "assets/images/texels/bc7_encoder.h"
#include "core/parallel.h"
#include "core/text.h"
#include "gpu/upload.h"

namespace lambent {
namespace {

Size size_on(const gpu::Device& device, const Image& image) {
    Size size = image.size;
    for (std::uint32_t* side : {&size.width, &size.height}) {
        while (*side > device.capabilities().max_image_side) *side /= 2;
    }
    return size;
}

float greatest_alpha_in(const Image& image) {
    std::uint8_t greatest = 0;
    for (const Rgba8& texel : image.pixels) {
        greatest = std::max(greatest, texel.a);
        if (greatest == 255) break;
    }
    return static_cast<float>(greatest) / 255.0f;
}

// A texture whose file was compressed is held that way on a GPU, unless that would spoil it. A CPU is far slower at
// reading blocks than texels.
gpu::ImageUpload compressed(gpu::Device& device, const gpu::ImageUpload& plain, const TextureSource& source) {
    const gpu::ImageDesc& desc = plain.image->desc;
    const gpu::Capabilities& can = device.capabilities();
    if (!source.image->is_compressible || source.meaning.cutoff > 0 || can.info.is_cpu || !can.block_compression)
        return plain;
    const gpu::ImageDesc packed{desc.size, source.meaning.is_srgb ? gpu::Format::bc7_srgb : gpu::Format::bc7,
                                desc.levels};
    Bytes blocks(packed.bytes_before(desc.levels));
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        constexpr double most_error = 2.5;  // of 255, as a root mean square: 40 dB
        const double error = encode_bc7(plain.texels.mapped<Rgba8>().subspan(desc.bytes_before(level) / 4),
                                        desc.size_of(level), std::span(blocks).subspan(packed.bytes_before(level)));
        if (level == 0 && error > most_error) return plain;
    }
    const gpu::ImageUpload upload = stage_image(device, packed);
    std::ranges::copy(blocks, upload.texels.mapped<std::uint8_t>().begin());
    return upload;
}

}  // namespace

std::uint32_t TextureCache::acquire(const Texture& texture, const TexelMeaning& meaning, bool faces_eye) {
    const bool smooth = !faces_eye && texture.magnify == Filter::linear && texture.minify == Filter::linear;
    const Key key{
        texture.camera ? TextureSource{.camera = texture.camera} : TextureSource{texture.image.data, meaning},
        {texture.magnify, texture.minify, texture.mipmaps, texture.wrap_u, texture.wrap_v, smooth ? anisotropy_ : 1}};
    const auto [found, is_new] = indices_.try_emplace(key);
    if (is_new) {
        if (texture.camera) camera_images_.try_emplace(texture.camera);
        if (const Image* image = key.first.image.get();
            image && (image->pixels.empty() || image->pixels.size() != image->size.area()))
            fail("a texture's image does not have the pixels of its size");
        found->second = free_indices_.allocate(1).first;
        entries_[found->second].key = key;
        if (meaning.is_coverage && key.first.image)
            entries_[found->second].greatest_alpha = greatest_alpha_in(*key.first.image);
        is_stale_ = true;
    }
    ++entries_[found->second].users;
    return found->second;
}

void TextureCache::release(std::uint32_t index) {
    if (--entries_[index].users > 0) return;
    indices_.erase(entries_[index].key);
    entries_.erase(index);
    free_indices_.free({index, 1});
    is_stale_ = true;
}

void TextureCache::upload_new_images(gpu::Device& device) {
    constexpr std::uint64_t staged_at_once = 64 << 20;  // bytes; it bounds the memory that loading takes
    std::vector<gpu::ImageUpload> uploads;
    std::vector<const TextureSource*> sources;
    std::uint64_t staged = 0;
    std::optional<gpu::Ticket> last_sent;
    const auto send = [&] {
        parallel_for(uploads.size(), [&](std::size_t i) {
            write_levels(*sources[i], uploads[i].image->desc.size, uploads[i].texels.mapped<Rgba8>());
        });
        for (const auto& [upload, source] : std::views::zip(uploads, sources))
            images_[*source] = (upload = compressed(device, upload, *source)).image;
        if (last_sent) device.wait(*last_sent);
        last_sent = upload_images(device, std::exchange(uploads, {}));
        sources.clear();
        staged = 0;
    };
    for (const Entry& entry : std::views::values(entries_)) {
        const TextureSource& source = entry.key.first;
        if (source.camera || !images_.try_emplace(source).second) continue;
        const Size size = size_on(device, *source.image);
        uploads.push_back(stage_image(
            device,
            {size, source.meaning.is_srgb ? gpu::Format::rgba8_srgb : gpu::Format::rgba8, count_mipmaps(size)}));
        sources.push_back(&source);
        staged += uploads.back().texels.size;
        if (staged > staged_at_once) send();
    }
    if (!uploads.empty()) send();
}

// A new image is black. That of a camera which is gone stays as it was.
void TextureCache::fit_camera_images(gpu::Device& device, const Scene& scene) {
    for (auto& [entity, image] : camera_images_) {
        const Camera* camera = scene.contains(entity) ? scene.get<Camera>(entity) : nullptr;
        const Size size = camera           ? Size(camera->texture_width, camera->texture_height)
                          : image.resource ? image.resource->desc.size
                                           : Size{1, 1};
        if (image.resource && image.resource->desc.size == size) continue;
        const gpu::ImageUpload black =
            stage_image(device, {size, gpu::Format::rgba16f, count_mipmaps(size), gpu::bit_of(gpu::Layout::general)});
        std::ranges::fill(black.texels.mapped<std::uint8_t>(), 0);
        upload_images(device, {&black, 1});
        image = {black.image, {gpu::Layout::sampled}};
        is_stale_ = true;
    }
}

void TextureCache::fill_table(gpu::Device& device) {
    upload_new_images(device);
    std::vector<gpu::ImageView> views;
    // A gap repeats the texture after it.
    for (const auto& [index, entry] : entries_) {
        const auto& [source, sampler] = entry.key;
        views.resize(index + 1, {source.camera ? camera_images_[source.camera].resource : images_[source], sampler});
    }
    table_ = device.create_texture_table(views);
}

void TextureCache::fill_atlas(gpu::Device& device) {
    std::map<std::uint32_t, TextureAtlas::Entry> entries;
    for (const auto& [index, entry] : entries_) {
        const auto& [source, sampler] = entry.key;
        entries[index] = {
            source, source.camera ? camera_images_[source.camera].resource->desc.size : size_on(device, *source.image),
            sampler};
    }
    atlas_.fill(device, entries);
}

SceneTextures TextureCache::flush(FrameGraph& graph, const Scene& scene) {
    gpu::Device& device = graph.device;
    const bool has_array = device.capabilities().texture_array;
    fit_camera_images(device, scene);
    const bool was_stale = std::exchange(is_stale_, false);
    if (was_stale) {
        const std::uint32_t limit = device.capabilities().max_textures;
        if (free_indices_.end() > limit)
            fail("the scene has {} textures, and the limit is {}", free_indices_.end(), limit);
        std::set<TextureSource> used;
        for (const Entry& entry : std::views::values(entries_)) used.insert(entry.key.first);
        std::erase_if(images_, [&](const auto& image) { return !used.contains(image.first); });
        std::erase_if(camera_images_, [&](const auto& image) { return !used.contains({.camera = image.first}); });
        has_array ? fill_table(device) : fill_atlas(device);
    }

    SceneTextures textures;
    if (has_array) {
        textures.slots = {{"textures", table_}};
    } else {
        textures.slots = atlas_.slots(graph, textures.atlas.emplace(atlas_.import(graph)));
    }
    for (auto& [camera, image] : camera_images_) {
        const ImageId picture = textures.of_cameras[camera] = graph.import("camera texture", image);
        // Shaders reach it through the table, but the graph must know that they do.
        if (has_array) textures.slots.push_back({"", picture});
        if (was_stale) add_picture(graph, textures, camera);
    }
    return textures;
}

void TextureCache::add_picture(FrameGraph& graph, const SceneTextures& textures, Entity camera) const {
    if (textures.atlas) atlas_.add_picture(graph, *textures.atlas, camera, textures.of_cameras.at(camera));
}

}  // namespace lambent
