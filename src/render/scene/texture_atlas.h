// All of a scene's textures in one image of half floats, for a device that has no texture array.
#pragma once

#include <map>

#include "assets/images/mipmaps.h"
#include "graph/frame_graph.h"
#include "lambent/texture.h"
#include "render/scene/texture_records.h"

namespace lambent {

// What a texture shows: an image, or what a camera sees.
struct TextureSource {
    std::shared_ptr<const Image> image;
    TexelMeaning meaning;
    Entity camera;

    auto operator<=>(const TextureSource&) const = default;
};

// Its image at that size, and then each smaller level.
void write_levels(const TextureSource& source, Size size, std::span<Rgba8> levels);

class TextureAtlas {
public:
    struct Entry {
        TextureSource source;
        Size size;
        gpu::Sampler sampler;
    };

    // Lays it out anew, and uploads it. The cameras' pictures are still to be stored.
    void fill(gpu::Device& device, const std::map<std::uint32_t, Entry>& entries);
    ImageId import(FrameGraph& graph) { return graph.import("texture atlas", image_); }
    // What shaders read textures through.
    Slots slots(FrameGraph& graph, ImageId atlas) const;
    void add_picture(FrameGraph& graph, ImageId atlas, Entity camera, ImageId picture) const;

private:
    Kept<gpu::Image> image_;
    std::map<TextureSource, shader::AtlasEntry> places_;  // with no flags
    Bytes table_;                                         // its AtlasBlock
};

}  // namespace lambent
