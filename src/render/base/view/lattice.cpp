#include "render/base/view/lattice.h"

#include "core/math.h"
#include "render/base/view/rectangle.h"

namespace lambent {
namespace {

using glm::dvec2;

// Sheets have sides that are multiples of this, so that those of one sequence can use the same images.
constexpr int side_step = 32;

Size size_of(const glm::ivec2& sides) {
    return {static_cast<std::uint32_t>(sides.x), static_cast<std::uint32_t>(sides.y)};
}

// The box around a rectangle's image.
Rectangle mapped(const Rectangle& rectangle, const auto& map) {
    Rectangle box{Vec2(std::numeric_limits<float>::max()), Vec2(std::numeric_limits<float>::lowest())};
    for (int i = 0; i < 4; ++i) {
        const Vec2 corner(map(dvec2(mix(rectangle.low, rectangle.high, glm::bvec2(i & 1, i & 2)))));
        box = {min(box.low, corner), max(box.high, corner)};
    }
    return box;
}

}  // namespace

Lattice::Lattice(std::uint32_t samples) : step_(std::max(std::ceil(std::sqrt(samples - 1.0)), 1.0)) {}

// An even number of samples has none in the middle, so all move by half a column and half a row.
dvec2 Lattice::place_of(const dvec2& point) const {
    const dvec2 offset = point - (samples() % 2 == 0 ? 0.5 + 0.5 / samples() : 0.5);
    return dvec2(step_ * offset.x + offset.y, step_ * offset.y - offset.x) + 0.5;
}

dvec2 Lattice::point_at(const dvec2& place) const {
    const dvec2 offset = place - place_of(dvec2(0.0));
    return dvec2(step_ * offset.x - offset.y, step_ * offset.y + offset.x) / static_cast<double>(samples());
}

Size Lattice::size_for(Size view) const {
    return {step_ * view.width + view.height + 2, step_ * view.height + view.width + 2};
}

View Lattice::sheet_at(const View& view, const glm::ivec2& corner, Size size) const {
    const double density = std::sqrt(samples());
    const dvec2 sampled(view.size.width, view.size.height);
    const dvec2 pixels(size.width, size.height);
    const double side = view.pixel_size_at(1.0f) / density;
    const dvec2 principal = place_of(dvec2(view.pixel_of(Vec2(0.0f), 1.0f))) - dvec2(corner);
    const Vec2 turn(dvec2(step_, 1.0) / density);

    View sheet = view;
    sheet.size = size;
    sheet.axes = {turn.x * view.axes[0] - turn.y * view.axes[1], turn.y * view.axes[0] + turn.x * view.axes[1],
                  view.axes[2]};
    sheet.half_size = 0.5 * side * pixels;
    sheet.center = dvec2(1, -1) * side * (0.5 * pixels - principal);
    sheet.lift *= density;
    const dvec2 first = point_at(corner);
    sheet.sheet = {{(point_at(corner + glm::ivec2(1, 0)) - first) / sampled,
                    (point_at(corner + glm::ivec2(0, 1)) - first) / sampled, first / sampled},
                   sampled,
                   view.axes,
                   static_cast<float>(density)};
    return sheet;
}

View Lattice::whole_sheet_of(const View& view) const {
    const Rectangle all = mapped(rectangle_of(view), std::bind_front(&Lattice::place_of, this));
    return sheet_at(view, floor(all.low), size_for(view.size));
}

std::vector<View> Lattice::sheets_of(const View& view, const Bounds& box, std::size_t largest_area) const {
    const View whole = whole_sheet_of(view);
    const gpu::Rect area = rectangle_of(whole, box).pixels();
    const glm::ivec2 first = glm::ivec2(area.corner) - origin_in(whole);
    const glm::ivec2 all(area.size.width, area.size.height);

    glm::ivec2 counts(1);
    glm::ivec2 sides = all;
    while (size_of(sides).area() > largest_area) {
        ++counts[sides.y > sides.x];
        sides = divide_up(all, counts);
    }
    sides = side_step * divide_up(sides, glm::ivec2(side_step));

    std::vector<View> sheets;
    const Rectangle picture = rectangle_of(view);
    for (int index = 0; index < counts.x * counts.y; ++index) {
        const glm::ivec2 corner = first + sides * glm::ivec2(index % counts.x, index / counts.x);
        const Rectangle covered = mapped({corner, corner + sides}, std::bind_front(&Lattice::point_at, this));
        if ((covered & picture).empty() && (!sheets.empty() || index + 1 < counts.x * counts.y)) continue;
        View& sheet = sheets.emplace_back(sheet_at(view, corner, size_of(sides)));
        if (!sheet.sheet) continue;
        sheet.sheet->is_alone = counts == glm::ivec2(1);
        sheet.sheet->is_trimmed = true;
    }
    return sheets;
}

gpu::Rect Lattice::pixels_in(const View& sheet) const {
    const Vec2 corner = -origin_in(sheet);
    const Rectangle own{corner - 1.0f, corner + Vec2(sheet.size.width, sheet.size.height) + 1.0f};
    const Rectangle all{Vec2(0.0f), sheet.sheet.value_or(Sheet()).sampled_size};
    return (mapped(own, std::bind_front(&Lattice::point_at, this)) & all).pixels();
}

glm::ivec2 Lattice::origin_in(const View& sheet) const {
    const Sheet place = sheet.sheet.value_or(Sheet());
    return -glm::ivec2(round(place_of(dvec2(place.uv_from_pixel[2]) * dvec2(place.sampled_size))));
}

}  // namespace lambent
