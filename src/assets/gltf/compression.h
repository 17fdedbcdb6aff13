#pragma once

#include <map>
#include <string>

#include "assets/gltf/accessor.h"

namespace lambent::gltf {

// The contents of a buffer view that EXT_meshopt_compression describes.
Bytes decode_meshopt(const Json& extension, ByteSpan packed);

struct DracoPrimitive {
    std::vector<std::uint32_t> indices;
    std::map<std::string, Elements<float>, std::less<>> attributes;
};

// The part of a primitive that its KHR_draco_mesh_compression holds.
DracoPrimitive decode_draco(const Document& document, const Json& primitive, const Json& extension);

}  // namespace lambent::gltf
