#pragma once

#include "assets/paint.h"

namespace lambent {

// Faces whose corners index separate lists, as in an OBJ, PLY or STL file, or a Collada mesh.
class FaceList {
public:
    static constexpr std::uint32_t none = ~0u;

    struct Corner {
        std::uint32_t position = 0;
        std::uint32_t uv = none;
        std::uint32_t normal = none;
        std::uint32_t color = none;
        std::uint32_t second_uv = none;
    };
    // Faces that can be drawn together. Vertices that are alike but for their indices are still apart.
    struct Piece {
        std::uint32_t paint = none;
        Geometry geometry;
        std::vector<Corner> vertices;
    };

    std::vector<DVec3> positions;
    std::vector<Vec2> uvs;  // v runs up the image
    std::vector<Vec3> normals;
    std::vector<Vec4> colors;  // sRGB; a colour or a channel that is missing or not a number is full
    float full_color = 1.0f;   // taken for 255 or 65,535 if the colours go that far
    std::vector<Paint> paints;
    std::optional<Paint> plain;  // for faces that have none, if not `plain_paint`

    // The faces that follow belong to a node of that name, and have that paint.
    void enter_group(std::string_view name);
    std::uint32_t paint = none;
    // Faces that have no normals share them with the others of their smoothing group. With 0 they are faceted.
    std::uint32_t smoothing_group = 0;

    // One corner is a point, and two are a line. Without any face, every position is a point.
    void add(std::span<const Corner> face);
    // A polygon with holes, whose positions are listed already. `sizes` counts its outline's corners, then each hole's.
    void add(std::span<const Corner> corners, std::span<const std::uint32_t> sizes);

    // For faces that have none of their own: it leaves their colours as they are.
    Paint plain_paint(std::string name) const;
    Model finish(const std::filesystem::path& file) &&;
    // Instead of that, for a format that has nodes and materials of its own.
    std::vector<Piece> pieces() &&;

private:
    enum class Normals { none, listed, smoothed };
    struct Kind {
        std::uint32_t group = 0;
        std::uint32_t paint = none;
        Topology topology = Topology::triangles;
        Normals normals = Normals::none;

        auto operator<=>(const Kind&) const = default;
    };
    struct Faces {
        std::vector<Corner> corners;
        std::vector<std::uint32_t> sizes;
    };

    void add_points();
    void make_colors_linear();
    void smooth();
    Piece piece_of(const Kind& kind, const Faces& faces, const DVec3& origin) const;

    std::map<std::string, std::uint32_t> groups_{{"", 0}};
    std::uint32_t group_ = 0;
    std::map<Kind, Faces> parts_;
    std::vector<Vec3> smoothed_normals_;
};

}  // namespace lambent
