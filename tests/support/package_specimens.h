// Writing ZIP archives, and the formats that are made of them.
#pragma once

#include <map>

#include "core/files.h"

namespace lambent::test {

// The contents by their names. `claimed_size`, if given, is listed for each in place of its own.
Bytes zip_of(const std::map<std::string, std::string>& files, std::optional<std::uint32_t> claimed_size = {});

// A 3MF object's mesh: the triangle (10, 0, 0), (0, 20, 0), (0, 0, 30), with those attributes.
std::string triangle_3mf(std::string_view attributes = "");
// A 3MF package's model part. The package of that alone is zip_of({{"3D/3dmodel.model", part}}).
std::string model_3mf(std::string_view resources, std::string_view items, std::string_view unit = "millimeter");

}  // namespace lambent::test
