#include "render/features/2d/pieces.h"

#include "core/math.h"

namespace lambent {
namespace {

using Corners = std::array<Vec2, 4>;

constexpr int chunk_side = 8;  // tiles

// Turns pieces into quads, one after another.
class Lister {
public:
    Lister(gpu::Device& device, const Scene& world, const View& view, GlyphAtlas& glyphs, bool snaps_all)
        : world_(world), view_(view), glyphs_(glyphs), snaps_all_(snaps_all), planes_(view.planes()), quads_(device) {
        // The depth of an orthographic view is fitted to meshes, so pieces are clamped to it and not cut off.
        if (!view.perspective) planes_.resize(view.in_pixels && !view.oblique ? 4 : 5);
    }

    void add(const Piece2d& piece) {
        piece_ = &piece;
        origin_ = piece.origin - view_.origin;
        brush_ = {piece.style->material->build.get()};
        std::visit([this](const auto& shape) { add_shape(shape); }, piece.shape);
    }
    QuadList finish() { return std::move(quads_); }

private:
    Vec3 place(const Vec2& point) const { return origin_ + piece_->axes * point; }

    bool sees(const Area& box) const {
        const Vec4 middle(place(box.corner + box.size / 2.0f), 1.0f);
        return std::ranges::all_of(planes_, [&](const Vec4& plane) {
            return dot(plane, middle) + dot(abs(Vec3(plane) * piece_->axes), abs(box.size)) / 2.0f >= 0.0f;
        });
    }

    // Pixels to one of the piece's units, at a point of it.
    float scale_at(const Vec2& point) const {
        const float depth = std::max(dot(place(point), view_.forward()), view_.near);
        return std::sqrt(length(cross(piece_->axes[0], piece_->axes[1]))) / view_.pixel_size_at(depth);
    }

    Vec2 pixel_of(const Vec2& point) const { return view_.pixel_of(place(point) * view_.axes, 1.0f); }

    // Moves the piece so that this point of it lies on a corner of a pixel.
    void snap(const Vec2& point) {
        const Vec2 pixel = pixel_of(point);
        const Vec2 shift = (floor(pixel + 0.501f) - pixel) * view_.pixel_size_at(1.0f);
        origin_ += shift.x * view_.axes[0] - shift.y * view_.axes[1];
    }
    bool snaps() const { return view_.in_pixels && (piece_->style->is_pixel_art || snaps_all_); }

    void add_quad(const Corners& corners, const Corners& uvs, const Vec4& frame, std::uint32_t kind) {
        quads_.add(brush_) = {{place(corners[0]), place(corners[1]), place(corners[2]), place(corners[3])},
                              {uvs[0], uvs[1], uvs[2], uvs[3]},
                              frame,
                              piece_->color,
                              kind | piece_->style->material->index};
    }

    // The UVs of a frame's texels, and what they are held to.
    std::pair<Area, Vec4> uvs_of(const Vec4& texels) const {
        const Vec2 texel = 1.0f / piece_->style->frames.texture_size();
        const Area uvs{texel * Vec2(texels), texel * Vec2(texels.z, texels.w)};
        const Vec2 inset = piece_->style->repeats ? Vec2(0.0f) : min(texel, uvs.size) / 2.0f;
        return {uvs, {uvs.corner + inset, uvs.end() - inset}};
    }

    void add_frame(const Corners& corners, const Vec4& texels) {
        const auto [uvs, frame] = uvs_of(texels);
        add_quad(corners, uvs.corners(), frame, shader::quad_image);
    }

    void add_shape(const Sprite& sprite) {
        const Frames& frames = piece_->style->frames;
        const int frame = frame_at(sprite, world_.time());
        if (frame >= frames.count()) return;
        const Area box = box_of(sprite, frames[frame]);
        if (!sees(box)) return;
        if (snaps()) snap(box.corner);
        brush_.is_additive = sprite.additive;
        add_frame(box.corners(), frames[frame]);
    }

    void add_shape(const Piece2d::Tiles& /*tiles*/) {
        const Tilemap& map = *world_.get<Tilemap>(piece_->entity);
        if (snaps()) snap(Vec2(0.0f));
        add_tiles(map, step_of(map, piece_->style->frames), {0, 0},
                  {map.columns, divide_up<int>(map.tiles.size(), map.columns)});
    }

    // Halves the map until the parts are chunks, and drops a part as soon as it is out of view.
    void add_tiles(const Tilemap& map, const Vec2& step, glm::ivec2 first, glm::ivec2 end) {
        const glm::ivec2 count = end - first;
        if (!sees({step * Vec2(first), step * Vec2(count)})) return;
        if (const int axis = count.y > count.x; count[axis] > chunk_side) {
            glm::ivec2 half_end = end;
            glm::ivec2 half_first = first;
            half_end[axis] = half_first[axis] = first[axis] + count[axis] / 2;
            add_tiles(map, step, first, half_end);
            return add_tiles(map, step, half_first, end);
        }
        const Frames& frames = piece_->style->frames;
        for (int row = first.y; row < end.y; ++row) {
            for (int column = first.x; column < end.x; ++column) {
                const int tile = tile_at(map, {column, row});
                // Neighbours work out the corners that they share in the same way, so no crack opens between them.
                const Vec2 from = step * Vec2(column, row);
                const Vec2 to = step * Vec2(column + 1, row + 1);
                if (tile >= 0 && tile < frames.count())
                    add_frame({from, {to.x, from.y}, to, {from.x, to.y}}, frames[tile]);
            }
        }
    }

    void add_shape(const Piece2d::Triangles& polygon) {
        const Area& box = piece_->box;
        if (!sees(box)) return;
        const auto [uvs, frame] = uvs_of(piece_->style->frames[0]);
        for (const glm::uvec3& triangle : polygon.corners) {
            Corners corners{};
            Corners mapped{};
            for (int i = 0; i < 4; ++i) {
                corners[i] = polygon.points[triangle[std::min(i, 2)]];
                mapped[i] =
                    uvs.corner + uvs.size * Vec2(corners[i].x - box.corner.x, box.end().y - corners[i].y) / box.size;
            }
            add_quad(corners, mapped, frame, shader::quad_image);
        }
    }

    // Room for a soft edge, in the piece's units.
    float fringe_at(const Vec2& point, float radius) const {
        return std::min(1.0f / scale_at(point), 1000.0f * radius);
    }

    void add_shape(const Piece2d::Dots& /*dots*/) {
        const Points& points = *world_.get<Points>(piece_->entity);
        const float radius = points.width / 2;
        if (radius == 0.0f || !sees(piece_->box)) return;
        for (const Vec2& point : points.points) {
            const float reach = radius + fringe_at(point, radius);
            const Area box{point + Vec2(-reach, reach), 2.0f * Vec2(reach, -reach)};
            if (sees(box))
                add_quad(box.corners(), Area{Vec2(-reach), Vec2(2.0f * reach)}.corners(),
                         {radius, radius, points.round ? radius : 0.0f, points.width}, shader::quad_box);
        }
    }

    void add_shape(const Piece2d::Strokes& /*strokes*/) {
        const Lines& lines = *world_.get<Lines>(piece_->entity);
        if (lines.width == 0.0f || !sees(piece_->box)) return;
        std::vector<Vec2> points = lines.points;
        if (lines.path != LinePath::pairs) points.erase(std::ranges::unique(points).begin(), points.end());
        if (lines.path == LinePath::closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
        const std::size_t count = points.size();
        const bool is_closed = lines.path == LinePath::closed && count > 2;
        const bool is_joined = lines.path != LinePath::pairs;
        for (std::size_t i = 0; i + !is_closed < count; i += is_joined ? 1 : 2) {
            const Vec2 from = points[i];
            const Vec2 to = points[(i + 1) % count];
            add_segment(is_closed || (is_joined && i > 0) ? points[(i + count - 1) % count] : from, from, to,
                        is_closed || (is_joined && i + 2 < count) ? points[(i + 2) % count] : to, lines.width / 2);
        }
    }

    // From a joint to where the left edges of its two segments meet. Nothing at an end, or if they meet too far off.
    static std::optional<Vec2> mitre(const Vec2& before, const Vec2& joint, const Vec2& after, float reach) {
        const float shorter = std::min(distance(before, joint), distance(joint, after));
        if (shorter == 0.0f) return std::nullopt;
        const Vec2 in = normalize(joint - before);
        const Vec2 sum = in + normalize(after - joint);
        const Vec2 offset = reach * Vec2(-sum.y, sum.x) / dot(sum, in);
        return std::abs(dot(offset, in)) <= shorter / 2 ? std::optional(offset) : std::nullopt;
    }

    // A capsule that is cut off where it meets its neighbour, so that a join is round and is blended only once.
    void add_segment(const Vec2& before, const Vec2& from, const Vec2& to, const Vec2& after, float radius) {
        const Vec2 along = normalize_or(to - from, Vec2(1, 0));
        const Vec2 left(-along.y, along.x);
        const Vec2 reach(radius + fringe_at(from, radius), radius + fringe_at(to, radius));
        const std::optional<Vec2> start = mitre(before, from, to, reach.x);
        const std::optional<Vec2> end = mitre(from, to, after, reach.y);
        const Corners corners{from + start.value_or(reach.x * (left - along)),
                              to + end.value_or(reach.y * (left + along)), to - end.value_or(reach.y * (left - along)),
                              from - start.value_or(reach.x * (left + along))};
        Corners uvs{};
        for (int i = 0; i < 4; ++i) uvs[i] = (corners[i] - (from + to) / 2.0f) * glm::mat2(along, -left);
        add_quad(corners, uvs, {distance(from, to) / 2 + radius, radius, radius, 2.0f * radius}, shader::quad_box);
    }

    void add_shape(const Piece2d::Text& text) {
        if (!sees(piece_->box)) return;
        const float scale = scale_at(Vec2(0.0f));
        const glm::mat2x3 square = scale * view_.pixel_size_at(1.0f) * glm::mat2x3(view_.axes);
        const bool is_upright =
            view_.in_pixels &&
            distance(square[0], piece_->axes[0]) + distance(square[1], piece_->axes[1]) < 1e-4f * length(square[0]);
        if (is_upright) snap(Vec2(0.0f));
        const Vec2 units(text.em, -text.em);
        for (const auto& [box, texels] :
             glyphs_.place(text.block, scale * text.em, is_upright ? std::optional(Vec2(0.0f)) : std::nullopt))
            add_quad(Area{units * box.corner, units * box.size}.corners(), texels.corners(), {}, shader::quad_glyph);
    }

    const Scene& world_;
    const View& view_;
    GlyphAtlas& glyphs_;
    bool snaps_all_;
    std::vector<Vec4> planes_;
    QuadList quads_;
    const Piece2d* piece_ = nullptr;
    Vec3 origin_{0.0f};  // of that piece; relative
    Brush brush_;
};

}  // namespace

QuadList list_pieces(gpu::Device& device, const Scene& world, const View& view, std::span<const Piece2d* const> pieces,
                     GlyphAtlas& glyphs, bool snaps_all) {
    Lister lister(device, world, view, glyphs, snaps_all);
    std::vector<const Piece2d*> by_depth;
    // Seen from anywhere near the front, the pieces of one plane keep their order.
    if (view.forward().z > -0.999f) {
        by_depth.assign_range(pieces);
        std::ranges::stable_sort(by_depth, {}, [forward = DVec3(view.forward())](const Piece2d* piece) {
            return std::pair(piece->layer, -dot(piece->origin, forward));
        });
        pieces = by_depth;
    }
    for (const Piece2d* piece : pieces) lister.add(*piece);
    return lister.finish();
}

}  // namespace lambent
