// Small valid files, from which fuzzing starts.
#pragma once

#include "support/gltf_builder.h"

namespace lambent::test {

// With something of nearly every section.
GltfBuilder rich_model();
// With a row in each of the two run-length codes.
Bytes small_radiance();
Bytes small_tga();
Bytes small_bmp();

}  // namespace lambent::test
