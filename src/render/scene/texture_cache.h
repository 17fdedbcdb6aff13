#pragma once

#include <map>

#include "assets/images/mipmaps.h"
#include "render/scene/growing_buffer.h"

namespace lambent {

// The texture table, and the images behind it.
class TextureCache {
public:
    explicit TextureCache(int anisotropy) : anisotropy_(anisotropy) {}

    // Gives its index in the table.
    std::uint32_t acquire(const Texture& texture, const TexelMeaning& meaning);
    void release(std::uint32_t index);
    // Uploads the new images and frees the unused.
    const std::shared_ptr<gpu::TextureTable>& table(gpu::Device& device, const Scene& scene);

    // What cameras saw last, as of the last call to table.
    std::map<Entity, Kept<gpu::Image>> camera_images;

private:
    struct ImageKey {
        std::shared_ptr<const Image> image;
        TexelMeaning meaning;
        Entity camera;

        auto operator<=>(const ImageKey&) const = default;
    };
    using Key = std::pair<ImageKey, gpu::Sampler>;
    struct Entry {
        Key key;
        std::size_t users;
    };

    void upload_new_images(gpu::Device& device);
    void fit_camera_images(gpu::Device& device, const Scene& scene);

    int anisotropy_;
    std::map<Key, std::uint32_t> indices_;
    std::map<std::uint32_t, Entry> entries_;
    RangeAllocator free_indices_;
    std::map<ImageKey, std::shared_ptr<gpu::Image>> images_;
    std::shared_ptr<gpu::TextureTable> table_;  // null when it is out of date
};

}  // namespace lambent
