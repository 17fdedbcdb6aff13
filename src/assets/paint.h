#pragma once

#include <functional>
#include <span>

#include "assets/model.h"

namespace lambent {

// A material as the formats before glTF have it: most often Phong's kind, with an image for each property.
struct Paint {
    struct Map {
        std::string image;         // as the file names it; empty for none
        Texture texture;           // all but the image
        bool is_inverted = false;  // of a roughness map: it holds glossiness

        // These formats give all three for a v that runs up the image.
        void place(Vec2 offset, Vec2 scale, float degrees = 0.0f) {
            const float turn = glm::radians(degrees);
            texture.offset = {offset.x - scale.y * std::sin(turn), 1.0f - scale.y * std::cos(turn) - offset.y};
            texture.scale = scale;
            texture.rotation = degrees;
        }
    };
    enum Slot { color_map, opacity_map, roughness_map, metallic_map, emissive_map, occlusion_map, bump_map, slots };

    std::string name;
    Vec3 color{0.8f};
    Vec3 emissive{0.0f};
    float opacity = 1.0f;
    float shininess = 0.0f;
    float metallic = 0.0f;
    std::optional<float> roughness;
    std::array<Map, slots> maps;
};

using EmbeddedImages = std::function<std::optional<Image>(const std::string& name)>;

// Loads the maps too, from inside the model's file or from around it.
std::vector<Model::NamedMaterial> translate_paints(std::span<const Paint> paints, const std::filesystem::path& file,
                                                   const EmbeddedImages& embedded = {});

}  // namespace lambent
