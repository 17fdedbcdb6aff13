#pragma once

#include <map>

#include "render/scene/growing_buffer.h"
#include "render/scene/texture_atlas.h"

namespace lambent {

// The textures in one graph.
struct SceneTextures {
    Slots slots;
    std::map<Entity, ImageId> of_cameras;  // what each saw last
    std::optional<ImageId> atlas;          // on a device that has no texture array
};

// The texture table, and the images behind it.
class TextureCache {
public:
    explicit TextureCache(int anisotropy) : anisotropy_(anisotropy) {}

    // Gives its index in the table. What faces the eye has no use for anisotropic filtering, which might blur it.
    std::uint32_t acquire(const Texture& texture, const TexelMeaning& meaning, bool faces_eye);
    void release(std::uint32_t index);
    // It is 1 unless the texture's alpha is coverage.
    float greatest_alpha(std::uint32_t index) const { return entries_.at(index).greatest_alpha; }
    // Uploads the new images and frees the unused.
    SceneTextures flush(FrameGraph& graph, const Scene& scene);
    // Lets shaders see what has been drawn into a camera's image.
    void add_picture(FrameGraph& graph, const SceneTextures& textures, Entity camera) const;

private:
    using Key = std::pair<TextureSource, gpu::Sampler>;
    struct Entry {
        Key key;
        std::size_t users;
        float greatest_alpha = 1.0f;
    };

    void upload_new_images(gpu::Device& device);
    void fit_camera_images(gpu::Device& device, const Scene& scene);
    void fill_table(gpu::Device& device);
    void fill_atlas(gpu::Device& device);

    int anisotropy_;
    std::map<Key, std::uint32_t> indices_;
    std::map<std::uint32_t, Entry> entries_;
    RangeAllocator free_indices_;
    std::map<TextureSource, std::shared_ptr<gpu::Image>> images_;
    std::map<Entity, Kept<gpu::Image>> camera_images_;
    std::shared_ptr<gpu::TextureTable> table_;
    TextureAtlas atlas_;  // in its place
    bool is_stale_ = true;
};

}  // namespace lambent
