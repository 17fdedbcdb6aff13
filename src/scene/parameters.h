#pragma once

#include "lambent/scene.h"

namespace lambent {

// The entity whose Material fills a slot of an entity's Mesh; none for the default.
Entity material_in_slot(const Scene& scene, Entity entity, std::size_t slot);
// The mesh's own, else its material's, else the scene's default, which may be none.
const Asset<Shader>& shader_in_slot(const Scene& scene, Entity entity, std::size_t slot,
                                    const ShaderSettings& defaults);

// Gaussian splats are, and so is a point cloud that needs nothing of the rasteriser: no light, shader, texture, pose or
// cut.
bool is_drawn_as_splats(const Scene& scene, Entity entity, std::size_t slot, const ShaderSettings& defaults);

// Each must suit the shader of one of the mesh's slots.
void check_overrides(const Scene& scene, Entity entity);

}  // namespace lambent
