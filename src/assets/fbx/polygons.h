// A mesh as FBX stores it: polygons over control points, and layers that give values to their corners.
#pragma once

#include "assets/fbx/document.h"

namespace lambent::fbx {

struct Corner {
    std::uint32_t index = 0;  // among all the mesh's corners
    std::uint32_t point = 0;
    std::uint32_t polygon = 0;
};

// What a layer has one value for.
enum class Mapping { corner, point, polygon, all };

template <class T>
struct Layer {
    std::string_view name;
    Mapping mapping = Mapping::corner;
    std::vector<T> values;
    std::vector<std::int32_t> indices;  // into the values, if they are not in order; a negative one stands for none

    explicit operator bool() const { return !values.empty(); }
    T at(const Corner& corner, const T& fallback) const {
        const std::size_t item = std::array{corner.index, corner.point, corner.polygon, 0u}[static_cast<int>(mapping)];
        const std::size_t index = indices.empty() ? item : item < indices.size() ? indices[item] : -1;
        return index < values.size() ? values[index] : fallback;
    }
};

struct Polygons {
    DVec3 origin{0.0};  // of the points: zero, unless they are too far out for floats
    std::vector<Vec3> points;
    std::vector<std::uint32_t> corners;    // each one's control point
    std::vector<std::uint32_t> starts{0};  // each polygon's first corner, and then the end

    Layer<Vec3> normals;
    Layer<Vec4> colors;  // sRGB
    std::vector<Layer<Vec2>> uv_sets;
    Layer<std::int32_t> materials;
    // Before version 7000 textures belong to polygons. Each layer is named for the material property that it feeds.
    std::vector<Layer<std::int32_t>> textures;
    std::vector<std::string> flaws;  // that it can be drawn in spite of

    std::uint32_t size() const { return starts.size() - 1; }
    Corner corner(std::uint32_t polygon, std::uint32_t index) const { return {index, corners[index], polygon}; }
    Corner first_corner(std::uint32_t polygon) const { return corner(polygon, starts[polygon]); }
    // Its normal, times twice its area.
    Vec3 area_of(std::uint32_t polygon) const;
};

Polygons read_polygons(const Document& document, const Record& mesh);

// Normals that are shared across smooth edges. `smoothing` has smoothing groups for each polygon, or, if there are
// `edges`, a flag for each of those. An edge is given as the corner that it leaves.
Layer<Vec3> smooth_normals(const Polygons& polygons, std::span<const std::int32_t> smoothing,
                           std::span<const std::int32_t> edges);

}  // namespace lambent::fbx
