#pragma once

#include "assets/fbx/document.h"
#include "assets/paint.h"

namespace lambent::fbx {

// The first texture with an image, at or behind a layered or procedural one. Null if there is none.
const Object* find_image_texture(const Object& texture);
// All but its UV set, which only the material can number.
Paint::Map map_of(const Object& image_texture);
// Finds the images that the document holds, by the names that map_of gives them.
EmbeddedImages embedded_images(const Document& document);

}  // namespace lambent::fbx
