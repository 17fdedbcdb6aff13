#include "render/features/ui/painter.h"

#include <algorithm>

#include "scene/2d/content.h"

namespace lambent {
namespace {

bool is_upright(const PlacedWidget& placed) {
    const Mat3& matrix = placed.picture_from_own;
    return matrix[0].x > 0.0f && matrix[1].y > 0.0f &&
           std::abs(matrix[0].y) + std::abs(matrix[1].x) < 1e-6f * matrix[0].x;
}

// With its edges between pixels, if they can be.
Area snapped(const PlacedWidget& placed, const Area& area) {
    if (!is_upright(placed)) return area;
    const auto snap = [&](const Vec2& point) { return placed.from_picture(floor(placed.to_picture(point) + 0.501f)); };
    const Vec2 corner = snap(area.corner);
    return {corner, snap(area.end()) - corner};
}

// Sutherland and Hodgman 1974. A vertex is a place in the picture and its UVs.
void cut(std::vector<Vec4>& polygon, const Vec3& fence) {
    const auto height = [&](const Vec4& vertex) { return dot(fence, Vec3(vertex.x, vertex.y, 1.0f)); };
    if (std::ranges::all_of(polygon, [&](const Vec4& vertex) { return height(vertex) >= 0.0f; })) return;
    std::vector<Vec4> kept;
    for (Vec4 before = polygon.back(); const Vec4& vertex : polygon) {
        if (height(before) * height(vertex) < 0.0f)
            kept.push_back(mix(before, vertex, height(before) / (height(before) - height(vertex))));
        if (height(vertex) >= 0.0f) kept.push_back(vertex);
        before = vertex;
    }
    polygon = std::move(kept);
}

}  // namespace

bool Painter::begin(const PlacedWidget& placed, const Brush& brush) {
    placed_ = &placed;
    brush_ = brush;
    opacity_ = placed.opacity;
    scale_ = {length(Vec2(placed.picture_from_own[0])), length(Vec2(placed.picture_from_own[1]))};
    fences_ = {
        {1, 0, -target_.corner.x}, {0, 1, -target_.corner.y}, {-1, 0, target_.end().x}, {0, -1, target_.end().y}};
    if (opacity_ == 0.0f || !std::isnormal(determinant(placed.picture_from_own))) return false;
    for (const PlacedWidget* clipper = placed.clipper; clipper; clipper = clipper->clipper)
        clip_to(*clipper, clipper->window);

    // Text may run over the edges.
    const Vec2 spill = placed.label ? placed.label->size * (placed.text.size + 1.0f) : Vec2(0.0f);
    const Corners reach = Area{-spill, placed.size + 2.0f * spill}.inset(-4.0f).corners();
    return std::ranges::all_of(fences_, [&](const Vec3& fence) {
        return std::ranges::any_of(
            reach, [&](const Vec2& corner) { return dot(fence, Vec3(placed.to_picture(corner), 1.0f)) > 0.0f; });
    });
}

void Painter::clip_to(const PlacedWidget& owner, const Area& area) {
    const Area box = snapped(owner, area);
    const Mat3 own_from_picture = inverse(owner.picture_from_own);
    for (const Vec3& fence :
         {Vec3(1, 0, -box.corner.x), Vec3(0, 1, -box.corner.y), Vec3(-1, 0, box.end().x), Vec3(0, -1, box.end().y)})
        fences_.push_back(fence * own_from_picture);
}

void Painter::add(const Corners& corners, const Corners& uvs, const Vec4& frame, const Rgba8& color,
                  std::uint32_t style) {
    if (color.a == 0) return;
    std::vector<Vec4> polygon(4);
    for (int i = 0; i < 4; ++i) polygon[i] = {placed_->to_picture(corners[i]), uvs[i]};
    for (const Vec3& fence : fences_) cut(polygon, fence);

    const glm::uvec2 packed = pack_color(linear_from_encoded(color, encoding_) * Vec4(1, 1, 1, opacity_));
    for (std::size_t next = 1; next + 1 < polygon.size(); next += 2) {
        shader::Quad quad{.frame = frame, .color = packed, .style = style};
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec4& vertex = polygon[i == 0 ? 0 : std::min(next + i - 1, polygon.size() - 1)];
            quad.corners[i] = {vertex.x, vertex.y, 0.0f};
            quad.uvs[i] = {vertex.z, vertex.w};
        }
        quads_.add(brush_) = quad;
    }
}

float Painter::in_whole_pixels(float length) const {
    return std::max(std::round(length * scale_.y), 1.0f) / scale_.y;
}

void Painter::box(const Area& area, const Rgba8& color, float radius, std::optional<float> rim) {
    const Area box = snapped(*placed_, area);
    const Vec2 half = box.size / 2.0f;
    const float least = std::min(half.x, half.y);
    if (!(least > 0.0f)) return;
    // An edge that runs across pixels is soft.
    const Area quad = box.inset(is_upright(*placed_) ? 0.0f : -1.0f / std::min(scale_.x, scale_.y));
    add(quad.corners(), Area{-quad.size / 2.0f, quad.size}.corners(),
        {half, std::clamp(radius, 0.0f, least), rim ? in_whole_pixels(*rim) : 2.0f * least}, color, shader::quad_box);
}

void Painter::stroke(const Vec2& from, const Vec2& to, float width, const Rgba8& color) {
    if (from == to) return;
    const Vec2 along = normalize(to - from);
    const Vec2 half = Vec2(distance(from, to) + width, width) / 2.0f;
    const Corners uvs = Area{-half, 2.0f * half}.inset(-1.0f / std::min(scale_.x, scale_.y)).corners();
    Corners corners{};
    for (int i = 0; i < 4; ++i) corners[i] = (from + to) / 2.0f + glm::mat2(along, Vec2(-along.y, along.x)) * uvs[i];
    add(corners, uvs, {half, half.y, width}, color, shader::quad_box);
}

void Painter::image(const Area& area, const Area& uvs, const Area& frame, const Rgba8& color, std::uint32_t style) {
    const Area box = snapped(*placed_, area);
    if (std::min(box.size.x, box.size.y) > 0.0f)
        add(box.corners(), uvs.corners(), {frame.corner, frame.end()}, color, style);
}

void Painter::text(const TextBlock& block, const Vec2& corner, float em, const Rgba8& color) {
    const bool is_exact = is_upright(*placed_) && std::abs(scale_.x - scale_.y) < 1e-4f * scale_.y;
    for (const auto& [box, texels] :
         glyphs_.place(block, em * std::max(scale_.x, scale_.y),
                       is_exact ? std::optional(placed_->to_picture(corner)) : std::nullopt))
        add(Area{corner + em * box.corner, em * box.size}.corners(), texels.corners(), {}, color, shader::quad_glyph);
}

}  // namespace lambent
