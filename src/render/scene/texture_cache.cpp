#include "render/scene/texture_cache.h"

#include <set>

#include "core/parallel.h"
#include "core/text.h"
#include "gpu/upload.h"

namespace lambent {

std::uint32_t TextureCache::acquire(const Texture& texture, const TexelMeaning& meaning) {
    const bool smooth = texture.magnify == Filter::linear && texture.minify == Filter::linear;
    const Key key{
        texture.camera ? ImageKey{.camera = texture.camera} : ImageKey{texture.image.data, meaning},
        {texture.magnify, texture.minify, texture.mipmaps, texture.wrap_u, texture.wrap_v, smooth ? anisotropy_ : 1}};
    const auto [found, is_new] = indices_.try_emplace(key);
    if (is_new) {
        if (texture.camera) camera_images.try_emplace(texture.camera);
        if (const Image* image = key.first.image.get();
            image && (image->pixels.empty() || image->pixels.size() != image->size.area()))
            fail("a texture's image does not have the pixels of its size");
        found->second = free_indices_.allocate(1).first;
        entries_[found->second].key = key;
        table_ = nullptr;
    }
    ++entries_[found->second].users;
    return found->second;
}

void TextureCache::release(std::uint32_t index) {
    if (--entries_[index].users > 0) return;
    indices_.erase(entries_[index].key);
    entries_.erase(index);
    free_indices_.free({index, 1});
    table_ = nullptr;
}

void TextureCache::upload_new_images(gpu::Device& device) {
    constexpr std::uint64_t staged_at_once = 64 << 20;  // bytes; it bounds the memory that loading takes
    std::vector<gpu::ImageUpload> uploads;
    std::vector<const ImageKey*> sources;
    std::uint64_t staged = 0;
    const auto send = [&] {
        parallel_for(uploads.size(), [&](std::size_t i) {
            const Image& image = *sources[i]->image;
            const std::span levels = uploads[i].texels.mapped<Rgba8>();
            const Size size = uploads[i].image->desc.size;
            if (size == image.size) return write_mipmaps(image, sources[i]->meaning, levels);
            write_mipmaps(resized(image, size), sources[i]->meaning, levels);
        });
        upload_images(device, std::exchange(uploads, {}));
        sources.clear();
        staged = 0;
    };
    for (const Entry& entry : std::views::values(entries_)) {
        const auto& [source, meaning, camera] = entry.key.first;
        if (camera) continue;
        std::shared_ptr<gpu::Image>& image = images_[entry.key.first];
        if (image) continue;
        Size size = source->size;
        for (std::uint32_t* side : {&size.width, &size.height}) {
            while (*side > device.capabilities().max_image_side) *side /= 2;
        }
        uploads.push_back(stage_image(
            device, {size, meaning.is_srgb ? gpu::Format::rgba8_srgb : gpu::Format::rgba8, count_mipmaps(size)}));
        sources.push_back(&entry.key.first);
        image = uploads.back().image;
        staged += uploads.back().texels.size;
        if (staged > staged_at_once) send();
    }
    if (!uploads.empty()) send();
}

// A new image is black. That of a camera which is gone stays as it was.
void TextureCache::fit_camera_images(gpu::Device& device, const Scene& scene) {
    for (auto& [entity, image] : camera_images) {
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
        table_ = nullptr;
    }
}

const std::shared_ptr<gpu::TextureTable>& TextureCache::table(gpu::Device& device, const Scene& scene) {
    fit_camera_images(device, scene);
    if (table_) return table_;
    const std::uint32_t limit = device.capabilities().max_textures;
    if (free_indices_.end() > limit) fail("the scene has {} textures, and the limit is {}", free_indices_.end(), limit);
    std::set<ImageKey> used;
    for (const Entry& entry : std::views::values(entries_)) used.insert(entry.key.first);
    std::erase_if(images_, [&](const auto& image) { return !used.contains(image.first); });
    std::erase_if(camera_images, [&](const auto& image) { return !used.contains({.camera = image.first}); });
    upload_new_images(device);

    std::vector<gpu::ImageView> views;
    // A gap repeats the texture after it.
    for (const auto& [index, entry] : entries_) {
        const auto& [source, sampler] = entry.key;
        views.resize(index + 1, {source.camera ? camera_images[source.camera].resource : images_[source], sampler});
    }
    return table_ = device.create_texture_table(views);
}

}  // namespace lambent
