#pragma once

#include <draco/mesh/mesh.h>

#include "assets/budget.h"
#include "core/files.h"

namespace lambent {

// The result is a draco::Mesh if the stream has faces. What the stream claims is paid for before memory is taken.
std::unique_ptr<draco::PointCloud> decode_draco_stream(ByteSpan bytes, const Budget& budget);

}  // namespace lambent
