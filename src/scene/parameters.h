#pragma once

#include "lambent/scene.h"

namespace lambent {

// The entity whose Material fills a slot of an entity's Mesh; none for the default.
Entity material_in_slot(const Scene& scene, Entity entity, std::size_t slot);
// The mesh's own, else its material's, else the scene's default, which may be none.
const Asset<Shader>& shader_in_slot(const Scene& scene, Entity entity, std::size_t slot,
                                    const ShaderSettings& defaults);

// Each must suit the shader of one of the mesh's slots.
void check_overrides(const Scene& scene, Entity entity);

}  // namespace lambent
