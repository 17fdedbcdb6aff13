// All the samples of a still in one pass over the triangles.
//
// A square grid that is turned by atan(1 / n), with sqrt(n^2 + 1) points along a pixel, puts n^2 + 1 points in every
// pixel, at the same places in each, and no two in one row or column: a rank-1 lattice (Dammertz and Keller 2008). So a
// camera that is rolled by that angle rasterises them all as its own pixels. Its picture is cut into sheets.
#pragma once

#include "render/base/view/view.h"

namespace lambent {

class Lattice {
public:
    // The coarsest with at least that many points in a pixel.
    explicit Lattice(std::uint32_t samples);

    std::uint32_t samples() const { return step_ * step_ + 1; }
    std::uint32_t step() const { return step_; }
    // The pixels of the one sheet that would hold a whole view.
    Size size_for(Size view) const;

    // Views that between them take each sample once, of those pixels that may see the box. Its pixels must be square.
    std::vector<View> sheets_of(const View& view, const Bounds& box, std::size_t largest_area) const;
    // The same as one view, of all its pixels and what lies around them.
    View whole_sheet_of(const View& view) const;
    // Those of the view that may have a sample in a sheet.
    gpu::Rect pixels_in(const View& sheet) const;
    // The pixel of a sheet that is the middle sample of the view's first pixel.
    glm::ivec2 origin_in(const View& sheet) const;

private:
    // From the view's pixels to the lattice's, in which the first pixel's middle sample is pixel 0.
    glm::dvec2 place_of(const glm::dvec2& point) const;
    glm::dvec2 point_at(const glm::dvec2& place) const;
    View sheet_at(const View& view, const glm::ivec2& corner, Size size) const;

    std::uint32_t step_;
};

}  // namespace lambent
