#pragma once

#include "lambent/image.h"

namespace lambent {

// Right, up and back, for a camera that sees a face of CubeFaces.
Mat3 axes_of_cube_face(int face);

// From the faces if there are any. Else from the image: as it is, unless it has the shape of a cube that is laid out
// as a cross (4:3 or 3:4), a row or a column. Null if there is neither.
std::shared_ptr<const HdrImage> panorama_of(const Asset<HdrImage>& image, const CubeFaces& faces);

}  // namespace lambent
