// Polygons to triangles: one Geometry for each of a mesh's materials.
#pragma once

#include "assets/fbx/deformers.h"

namespace lambent::fbx {

// What a material needs of the vertices that it is drawn on.
struct VertexNeeds {
    std::array<std::string_view, 2> uv_sets;  // by name; without one, the mesh's first and second
    std::optional<int> tangent_set;
    bool colors = true;

    auto operator<=>(const VertexNeeds&) const = default;
};

class PartBuilder {
public:
    PartBuilder(const Document& document, const Polygons& polygons, const Deformers& deformers);

    Geometry build(std::span<const std::uint32_t> chosen_polygons, const VertexNeeds& needs);

private:
    struct Vertex;

    std::uint32_t find_or_add(std::uint32_t point, const Vertex& vertex, Geometry& geometry);
    void add_skin(Geometry& geometry) const;
    void add_morph_targets(Geometry& geometry) const;

    const Document& document_;
    const Polygons& polygons_;
    const Deformers& deformers_;
    // A control point has a vertex for each normal, UV and colour that its corners have. These are lists of them.
    std::vector<std::uint32_t> newest_of_point_;
    std::vector<std::uint32_t> older_of_vertex_;
    std::vector<std::uint32_t> point_of_vertex_;
};

}  // namespace lambent::fbx
