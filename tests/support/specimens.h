// Small valid files, for fuzzing to start from and for the fixtures to refer to.
#pragma once

#include "support/gltf_builder.h"

namespace lambent::test {

// With something of nearly every section.
GltfBuilder rich_model();
// With a row in each of the two run-length codes.
Bytes small_radiance();
Bytes small_tga();
Bytes small_bmp();
// Text and binary files of that extension: obj, mtl, ply or stl. The OBJ's library is a.mtl.
std::vector<Bytes> face_files(std::string_view extension);

// One with something of nearly everything, in text and in both widths of binary, and one each of versions 6 and 5.
std::vector<Bytes> fbx_files();

// The files that those in tests/fixtures refer to.
void write_companions(const Folder& folder);

}  // namespace lambent::test
