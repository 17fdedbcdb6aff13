// Lens distortion. A pinhole's picture is drawn, large enough to hold all that the lens sees, and is then resampled.
#pragma once

#include "render/base/view/lens_records.h"
#include "render/base/view/view.h"

namespace lambent {

shader::Lens lens_of(const Camera& camera, Size size);

struct LensView {
    View view;  // of a whole picture, as if the lens did not distort
    shader::Lens lens{};
};

LensView resized(LensView picture, Size size);

// What must be drawn for that part of a picture.
View view_for(const LensView& picture, const gpu::Rect& area);
// As View::region is.
Vec4 region_of(const gpu::Rect& area, Size whole);

}  // namespace lambent
