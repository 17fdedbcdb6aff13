// What each pixel shows, as data. A channel is taken along the ray through the pixel's centre, and is never filtered.
#pragma once

#include <optional>
#include <string>

#include "lambent/entity.h"
#include "lambent/image.h"

namespace lambent {

enum class Channel { depth, normal, position, albedo, id, material, uv, motion, category };

// What an id stands for: one copy of a mesh, or of an entity that has an Annotation, with all the meshes below it.
struct SeenObject {
    Entity entity;
    std::size_t copy = 0;  // among its instances
    std::string name;
    std::string category;
    DMat4 world_from_object{1.0};
    std::size_t pixels = 0;  // that show it
    glm::uvec2 corner{0};    // of the box around those
    Size size;
};

// Those that were not asked for are empty. Where nothing is, all are 0.
struct Channels {
    Pixels<float> depth;  // metres along the view's axis; in a panorama, along the ray
    Pixels<Vec3> normal;  // in the world, on the side that is seen, with normal maps
    Pixels<Vec3> position;
    Pixels<Vec3> albedo;  // linear
    Pixels<std::uint32_t> id;
    Pixels<std::uint32_t> material;
    Pixels<Vec2> uv;
    // Pixels, right and down, to where the surface was seen in the Renderer's last call.
    Pixels<Vec2> motion;
    Pixels<std::uint32_t> category;  // the class of a labelled object

    // With id, material or category. The first of each has the number 1.
    std::vector<SeenObject> objects;
    std::vector<std::string> materials;
    std::vector<std::string> classes;
};

// The extension is .exr, .npy or .png. Each file is written whole or not at all.
void save_channel(const Channels& channels, Channel channel, const std::filesystem::path& file);
// The objects, the materials and the classes, as JSON.
void save_objects(const Channels& channels, const std::filesystem::path& file);

}  // namespace lambent
