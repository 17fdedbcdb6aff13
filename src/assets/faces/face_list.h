#pragma once

#include "assets/paint.h"

namespace lambent {

// What an OBJ, PLY or STL file holds: faces, whose corners index separate lists.
class FaceList {
public:
    static constexpr std::uint32_t none = ~0u;

    struct Corner {
        std::uint32_t position = 0;
        std::uint32_t uv = none;
        std::uint32_t normal = none;
        std::uint32_t color = none;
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

    // One corner is a point, and two are a line. Without any face, every position is a point.
    void add(std::span<const Corner> face);

    // For faces that have none of their own: it leaves their colours as they are.
    Paint plain_paint(std::string name) const;
    Model finish(const std::filesystem::path& file) &&;

private:
    // Faces that can be drawn together.
    struct Kind {
        std::uint32_t group = 0;
        std::uint32_t paint = none;
        Topology topology = Topology::triangles;
        bool has_normals = false;

        auto operator<=>(const Kind&) const = default;
    };
    struct Faces {
        std::vector<Corner> corners;
        std::vector<std::uint32_t> sizes;
    };

    void add_points();
    void make_colors_linear();
    Geometry geometry_of(const Faces& faces, Topology topology, const DVec3& origin) const;

    std::map<std::string, std::uint32_t> groups_{{"", 0}};
    std::uint32_t group_ = 0;
    std::map<Kind, Faces> parts_;
};

}  // namespace lambent
