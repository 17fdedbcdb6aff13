// Lenses that distort, and panoramas. Pinhole views are drawn that hold all that the lens sees, and are then resampled.
#pragma once

#include "render/base/view/lens_records.h"
#include "render/base/view/view.h"

namespace lambent {

shader::Lens lens_of(const Camera& camera, Size size);

struct LensView {
    View view;  // of a whole picture, as if the lens did not distort
    shader::Lens lens{};

    bool is_panoramic() const { return lens.kind != shader::lens_pinhole; }
    bool is_resampled() const { return lens.distorts || is_panoramic(); }
};

LensView resized(LensView picture, Size size);

// What must be drawn for that part of a picture: one view, or for a panorama, parts of the faces of a cube.
std::vector<View> views_for(const LensView& picture, const gpu::Rect& area);
// As View::region is.
Vec4 region_of(const gpu::Rect& area, Size whole);

}  // namespace lambent
