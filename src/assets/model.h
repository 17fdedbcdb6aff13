// A model as plain data, whichever format it came from. Its parts refer to each other by index.
#pragma once

#include <map>
#include <optional>

#include "assets/clip.h"
#include "lambent/components.h"
#include "lambent/material.h"

namespace lambent {

struct Model {
    using Index = std::optional<std::uint32_t>;

    struct Part {
        std::shared_ptr<const Geometry> geometry;
        std::uint32_t material = 0;
        std::map<std::uint32_t, std::uint32_t> material_of_variant;
        Index split_from;  // the slot that its faces have in the file
    };
    struct Node {
        std::string name;
        Transform transform;
        std::vector<std::uint32_t> children;
        Index mesh;
        Index skin;
        std::vector<float> morph_weights;
        std::vector<Instance> instances;
        std::optional<Camera> camera;
        std::optional<Light> light;
        bool visible = true;
    };
    struct Skeleton {
        std::vector<std::uint32_t> joints;
        std::vector<Mat4> inverse_binds;
    };
    struct NamedMaterial {
        std::string name;
        Material material;
    };
    struct Roots {
        std::string name;
        std::vector<std::uint32_t> nodes;
    };

    std::vector<Node> nodes;  // a forest: no cycles, and one parent at most
    std::vector<std::vector<Part>> meshes;
    std::vector<NamedMaterial> materials;
    std::vector<Skeleton> skins;
    std::vector<Clip> clips;
    std::vector<Roots> scenes;  // at least one
    std::uint32_t default_scene = 0;
    std::vector<std::string> variants;
    std::vector<std::string> extensions;
    // Whether the file says so. Its nodes are then in metres, or have +Y up, whatever a ModelInstance says.
    bool states_units = true;
    bool states_axes = true;
    UpAxis usual_up = UpAxis::y;  // where neither it nor a ModelInstance says
};

// The UV set that tangents should follow, if the material needs any.
std::optional<int> uv_set_for_tangents(const Material& material);

// Blender's new scene has a camera and a lamp, which are often exported with a small part and never meant for it. They
// would show it as a speck in the dark. This tells their places, in Blender's own axes.
bool is_in_blenders_startup(const DVec3& position);

// Says that a texture is left out, which is the same as a neutral one.
void warn_of_missing_texture(const std::filesystem::path& model, std::string_view cause);

}  // namespace lambent
