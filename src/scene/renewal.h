#pragma once

#include "lambent/scene.h"

namespace lambent {

// Puts newer shaders, material files and prefabs in the places of those that a scene has.
class Renewal {
public:
    virtual ~Renewal() = default;

    // Returns whether there were any.
    bool apply(Scene& scene);

private:
    // These give nothing if there is no change.
    virtual Asset<Shader> newer(const Asset<Shader>& shader) = 0;
    virtual Asset<Material> newer(const Asset<Material>& material) = 0;
    virtual Asset<PrefabFile> newer(const Asset<PrefabFile>& prefab) = 0;
};

}  // namespace lambent
