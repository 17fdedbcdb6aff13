// Putting new entities into a scene.
#pragma once

#include "document/file_kinds.h"
#include "lambent/viewpoint.h"

namespace lambent::editor {

// A kind of entity that can be created.
struct Recipe {
    std::string_view group;
    std::string_view name;
    std::string_view components;  // as a scene file has them, with a translation from where it is created
};

inline constexpr std::string_view widget_group = "UI";
std::span<const Recipe> recipes();
// A widget goes into the entity that is given if that is on a canvas, and else on the first canvas or a new one.
Entity create_entity(Scene& scene, const Recipe& recipe, const DVec3& place, Entity near = {});

// Stands a model, or a link to a prefab, on the point. A sound is put there, and an image as a sprite.
Entity place_file(Scene& scene, const fs::path& file, const fs::path& project, const DVec3& point);
// Moves that entity if it is a camera, or else the scene's first camera, or else a new one.
Entity place_camera(Scene& scene, const Viewpoint& viewpoint, Entity entity);

}  // namespace lambent::editor
