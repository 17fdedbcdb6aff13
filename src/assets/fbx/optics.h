// Cameras and lights.
#pragma once

#include "assets/fbx/hierarchy.h"
#include "lambent/components.h"

namespace lambent::fbx {

Camera camera_of(const Document& document, const Object& attribute, double metres_per_unit);

// The property that a camera's field of view follows, and the vertical angle that a value of it gives.
Signal zoom_of(const Object& attribute, const Take& take);
float fov_at(const Object& attribute, double zoom);

// `distance` is from the light to the scene's origin, in metres. The intensity is that for an Intensity of 1.
Light light_of(const Document& document, const Object& attribute, double metres_per_unit, double distance);

}  // namespace lambent::fbx
