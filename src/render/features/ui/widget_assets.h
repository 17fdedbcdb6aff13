// The textures and the shaders that a scene's widgets have, in the tables that the device reads.
#pragma once

#include "render/scene/gpu_scene.h"

namespace lambent {

class WidgetAssets {
public:
    explicit WidgetAssets(MaterialTable& materials) : materials_(materials) {}

    void sync(const SceneUpdate& update);

    // Of its UiImage; nothing if that has none.
    std::optional<std::uint32_t> texture_of(Entity widget) const;
    // Null for the built-in one.
    const MaterialTable::Entry* shader_of(Entity widget) const;
    // That visible widgets show.
    std::span<const Entity> cameras() const { return cameras_; }

private:
    MaterialTable& materials_;
    std::map<Entity, std::uint32_t> textures_;
    std::map<Entity, MaterialTable::Entry*> shaders_;  // the scene's default is under no entity
    std::vector<Entity> cameras_;
};

}  // namespace lambent
