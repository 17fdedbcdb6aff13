#include "assets/fbx/polygons.h"

#include <algorithm>
#include <cstring>

#include "core/text.h"

namespace lambent::fbx {
namespace {

void read_points(const Record& mesh, Polygons& polygons) {
    const std::vector<double> numbers = mesh["Vertices"].numbers<double>();
    if (numbers.size() % 3 != 0) fail("{} numbers do not make whole vertices", numbers.size());
    const auto point = [&](std::size_t i) { return DVec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]); };
    polygons.points.resize(numbers.size() / 3);
    Bounds bounds;
    for (std::size_t i = 0; i < polygons.points.size(); ++i) bounds.add(point(i));
    if (!bounds.empty() && length(bounds.center()) > 1000.0 * bounds.radius()) polygons.origin = bounds.center();
    for (std::size_t i = 0; i < polygons.points.size(); ++i) polygons.points[i] = point(i) - polygons.origin;
}

// A polygon's last index has its bits inverted.
void read_corners(const Record& mesh, Polygons& polygons) {
    const std::vector<std::int32_t> indices = mesh["PolygonVertexIndex"].numbers<std::int32_t>();
    polygons.corners.reserve(indices.size());
    for (const std::int32_t index : indices) {
        const std::uint32_t point = index < 0 ? ~index : index;
        if (point >= polygons.points.size())
            fail("index {} is past the end of the {} vertices", point, polygons.points.size());
        polygons.corners.push_back(point);
        if (index < 0 || polygons.corners.size() == indices.size()) polygons.starts.push_back(polygons.corners.size());
    }
}

template <class T>
std::vector<T> values_of(const Record& array) {
    if constexpr (std::is_integral_v<T>) {
        return array.numbers<T>();
    } else {
        const std::vector<float> numbers = array.numbers<float>();
        std::vector<T> values(numbers.size() / T::length());
        if (!values.empty()) std::memcpy(&values[0].x, numbers.data(), values.size() * sizeof(T));
        return values;
    }
}

// Where a file does not say how a layer is mapped, its length tells.
template <class T>
Layer<T> make_layer(Polygons& polygons, std::string_view mapping, const Record& values, const Record& indices) {
    using enum Mapping;
    Layer<T> layer{.values = values_of<T>(values), .indices = indices.numbers<std::int32_t>()};
    const std::size_t count = layer.indices.empty() ? layer.values.size() : layer.indices.size();
    const std::size_t needed[] = {polygons.corners.size(), polygons.points.size(), polygons.size(), 1};
    if (!layer || mapping == "NoMappingInformation") return {};
    if (mapping == "ByPolygonVertex") {
        layer.mapping = corner;
    } else if (mapping == "ByVertice" || mapping == "ByVertex" || mapping == "ByControlPoint") {
        layer.mapping = point;
    } else if (mapping == "ByPolygon") {
        layer.mapping = count == needed[0] && !std::is_integral_v<T> ? corner : polygon;  // as old files mean it
    } else {
        const auto fitting = std::ranges::find(needed, count) - needed;
        layer.mapping = mapping == "AllSame" || fitting > 2 ? all : static_cast<Mapping>(fitting);
    }

    if (const std::size_t wanted = needed[static_cast<int>(layer.mapping)]; count < wanted)
        polygons.flaws.push_back(text("{} has {} values where {} are needed", values.name, count, wanted));
    if (std::ranges::any_of(layer.indices, [&](std::int32_t index) { return index >= std::ssize(layer.values); }))
        polygons.flaws.push_back(text("{} has an index past the end of its values", indices.name));
    return layer;
}

template <class T>
Layer<T> read_layer(Polygons& polygons, const Record& element, std::string_view values, std::string_view indices = "") {
    const bool is_direct = element["ReferenceInformationType"].string() == "Direct";
    Layer<T> layer = make_layer<T>(polygons, element["MappingInformationType"].string(), element[values],
                                   element[is_direct ? "" : indices]);
    layer.name = element["Name"].string();
    return layer;
}

// Each has its number, and they need not be stored in order.
std::vector<const Record*> elements_of(const Record& mesh, std::string_view kind) {
    std::vector<const Record*> elements;
    for (const Record& element : mesh.all(kind)) elements.push_back(&element);
    std::ranges::stable_sort(elements, {}, [](const Record* element) { return element->number_or(0); });
    return elements;
}

const Record& first_element(const Record& mesh, std::string_view kind) {
    const std::vector<const Record*> elements = elements_of(mesh, kind);
    return elements.empty() ? mesh[kind] : *elements[0];
}

void read_layers(const Record& mesh, Polygons& polygons) {
    polygons.normals = read_layer<Vec3>(polygons, first_element(mesh, "LayerElementNormal"), "Normals", "NormalsIndex");
    polygons.colors = read_layer<Vec4>(polygons, first_element(mesh, "LayerElementColor"), "Colors", "ColorIndex");
    polygons.materials = read_layer<std::int32_t>(polygons, first_element(mesh, "LayerElementMaterial"), "Materials");
    for (const Record* element : elements_of(mesh, "LayerElementUV")) {
        if (auto set = read_layer<Vec2>(polygons, *element, "UV", "UVIndex"))
            polygons.uv_sets.push_back(std::move(set));
    }

    constexpr std::pair<std::string_view, std::string_view> texture_elements[] = {
        {"LayerElementTexture", "DiffuseColor"},           {"LayerElementEmissive_Textures", "EmissiveColor"},
        {"LayerElementEmissiveTextures", "EmissiveColor"}, {"LayerElementTransparentTextures", "TransparentColor"},
        {"LayerElementNormalMapTextures", "NormalMap"},    {"LayerElementBumpTextures", "Bump"}};
    for (const auto& [kind, property] : texture_elements) {
        auto layer = read_layer<std::int32_t>(polygons, first_element(mesh, kind), "TextureId");
        layer.name = property;
        if (layer) polygons.textures.push_back(std::move(layer));
    }
}

// Before version 6000 there is at most one of each, and it lies in the mesh itself.
void read_legacy_layers(const Document& document, const Record& mesh, Polygons& polygons) {
    polygons.normals = make_layer<Vec3>(polygons, "", mesh["Normals"], {});
    if (document.version() < 5800 && polygons.normals.values.size() == polygons.points.size())
        polygons.normals.mapping = Mapping::point;
    polygons.materials =
        make_layer<std::int32_t>(polygons, mesh["MaterialAssignation"].string(), mesh["Materials"], {});
    if (auto set = read_layer<Vec2>(polygons, mesh["GeometryUVInfo"], "TextureUV", "TextureUVVerticeIndex"))
        polygons.uv_sets.push_back(std::move(set));
}

Layer<Vec3> normals_from_smoothing(const Record& mesh, const Polygons& polygons) {
    const Record& element = first_element(mesh, "LayerElementSmoothing");
    const std::string_view mapping = element["MappingInformationType"].string();
    std::vector<std::int32_t> smoothing = element["Smoothing"].numbers<std::int32_t>();
    if (std::ranges::all_of(smoothing, std::logical_not())) return {};
    if (mapping == "AllSame") smoothing.assign(polygons.size(), 1);
    if (mapping != "ByEdge") return smooth_normals(polygons, smoothing, {});
    const std::vector<std::int32_t> edges = mesh["Edges"].numbers<std::int32_t>();
    return edges.empty() ? Layer<Vec3>() : smooth_normals(polygons, smoothing, edges);
}

}  // namespace

Vec3 Polygons::area_of(std::uint32_t polygon) const {
    const auto from_first = [&](std::uint32_t index) {
        return points[corners[index]] - points[corners[starts[polygon]]];
    };
    Vec3 area(0.0f);
    for (std::uint32_t index = starts[polygon] + 2; index < starts[polygon + 1]; ++index)
        area += cross(from_first(index - 1), from_first(index));
    return area;
}

Polygons read_polygons(const Document& document, const Record& mesh) {
    Polygons polygons;
    read_points(mesh, polygons);
    read_corners(mesh, polygons);
    if (polygons.size() == 0) return polygons;
    document.version() < 6000 ? read_legacy_layers(document, mesh, polygons) : read_layers(mesh, polygons);
    if (std::ranges::all_of(polygons.normals.values, [](const Vec3& normal) { return normal == Vec3(0.0f); }))
        polygons.normals = normals_from_smoothing(mesh, polygons);
    // A colour set that nobody has painted is black.
    if (std::ranges::all_of(polygons.colors.values, [](const Vec4& color) { return Vec3(color) == Vec3(0.0f); }))
        polygons.colors = {};
    return polygons;
}

}  // namespace lambent::fbx
