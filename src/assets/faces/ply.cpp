// What the elements of a PLY file mean.
#include <algorithm>
#include <ranges>

#include "assets/faces/face_list.h"
#include "assets/faces/ply_file.h"
#include "assets/formats.h"
#include "assets/scans/splats.h"

namespace lambent {
namespace {

using Element = PlyFile::Element;
using Property = PlyFile::Property;

// Properties that make up one vector.
template <int Size>
struct Columns {
    std::array<const Property*, Size> properties;

    explicit operator bool() const { return properties[0] != nullptr; }
    glm::vec<Size, double> operator()(double missing = 0.0) const {
        glm::vec<Size, double> vector;
        for (int i = 0; i < Size; ++i) vector[i] = properties[i] ? properties[i]->values[0] : missing;
        return vector;
    }
};

Columns<4> color_of(const Element& element) {
    return {element.find({"red", "diffuse_red", "r"}), element.find({"green", "diffuse_green", "g"}),
            element.find({"blue", "diffuse_blue", "b"}), element.find({"alpha", "diffuse_alpha"})};
}

std::uint32_t index_from(double number) {
    if (!(number >= 0.0 && number < FaceList::none)) fail("{} is not an index", number);
    return static_cast<std::uint32_t>(number);
}

class PlyReader {
public:
    explicit PlyReader(ByteSpan bytes) : file_(bytes) {
        for (const std::string& image : file_.textures) {
            faces_.paints.emplace_back(image).maps[Paint::color_map].image = image;
            faces_.paint = 0;
        }
        if (std::ranges::count(file_.elements, "vertex", &Element::name) != 1)
            fail("it must have one list of vertices");
        const Element& element = *std::ranges::find(file_.elements, "vertex", &Element::name);
        uv_ = {element.find({"s", "u", "texture_u", "texture_s"}), element.find({"t", "v", "texture_v", "texture_t"})};
        normal_ = {element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
                   element.find({"nz", "normal_z"})};
        color_ = color_of(element);
    }

    FaceList read() && {
        for (Element& element : file_.elements) {
            if (element.name == "vertex") {
                read_vertices(element);
            } else if (element.name == "material" && file_.textures.empty()) {
                read_materials(element);
            } else {
                read_faces(element);
            }
        }
        return std::move(faces_);
    }

private:
    void add_color(const Columns<4>& color) {
        if (color.properties[0]->type.kind != PlyFile::Type::real) faces_.full_color = 255.0f;
        faces_.colors.emplace_back(color(std::nan("")));
    }

    void read_vertices(Element& element) {
        const Columns<3> position{element.find({"x"}), element.find({"y"}), element.find({"z"})};
        if (!position) fail("its vertices have no x, y and z");
        for (std::size_t row = 0; row < element.count; ++row) {
            file_.read_row(element);
            faces_.positions.push_back(position());
            if (uv_) faces_.uvs.emplace_back(uv_());
            if (normal_) faces_.normals.emplace_back(normal_());
            if (color_) add_color(color_);
        }
    }

    void read_materials(Element& element) {
        const Columns<4> color = color_of(element);
        for (std::size_t row = 0; row < element.count; ++row) {
            file_.read_row(element);
            if (!color) continue;
            const Vec3 value = color() / (color.properties[0]->type.kind == PlyFile::Type::real ? 1.0 : 255.0);
            faces_.paints.push_back({text("material {}", row), any(isnan(value)) ? Paint().color : value});
        }
    }

    // It also steps over the elements that mean nothing to us.
    void read_faces(Element& element) {
        const bool is_strips = element.name == "tristrips";
        const Property* indices = element.find({"vertex_indices", "vertex_index"}, true);
        const Property* uvs = uv_ ? nullptr : element.find({"texcoord"}, true);
        const Property* paint = element.find({"texnumber", "material_index"});
        const Columns<4> color = color_ ? Columns<4>{} : color_of(element);
        for (std::size_t row = 0; row < element.count; ++row) {
            file_.read_row(element);
            if (!indices || !(is_strips || element.name == "face")) continue;
            if (paint) faces_.paint = paint->values[0] < 0.0 ? FaceList::none : index_from(paint->values[0]);
            if (is_strips) {
                add_strips(indices->values);
                continue;
            }
            corners_.assign_range(indices->values |
                                  std::views::transform([&](double index) { return corner_at(index); }));
            if (color) add_color(color);
            for (std::size_t i = 0; i < corners_.size(); ++i) {
                if (color) corners_[i].color = faces_.colors.size() - 1;
                if (!uvs || uvs->values.size() != 2 * corners_.size()) continue;
                corners_[i].uv = faces_.uvs.size();
                faces_.uvs.emplace_back(uvs->values[2 * i], uvs->values[2 * i + 1]);
            }
            faces_.add(corners_);
        }
    }

    // -1 ends a strip, and every other triangle of one is turned over.
    void add_strips(std::span<const double> indices) {
        for (const auto strip : std::views::split(indices, -1.0)) {
            for (std::ptrdiff_t i = 2; i < std::ssize(strip); ++i) {
                faces_.add(
                    std::array{corner_at(strip[i - 2 + i % 2]), corner_at(strip[i - 1 - i % 2]), corner_at(strip[i])});
            }
        }
    }

    FaceList::Corner corner_at(double number) const {
        const std::uint32_t index = index_from(number);
        return {index, uv_ ? index : FaceList::none, normal_ ? index : FaceList::none, color_ ? index : FaceList::none};
    }

    PlyFile file_;
    FaceList faces_;
    Columns<2> uv_{};  // these three are the vertices'
    Columns<3> normal_{};
    Columns<4> color_{};
    std::vector<FaceList::Corner> corners_;
};

}  // namespace

Model read_ply(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    if (PlyFile splats(bytes); has_splats(splats)) return read_ply_splats(splats, bytes.size()).finish(file);
    return PlyReader(bytes).read().finish(file);
}

}  // namespace lambent
