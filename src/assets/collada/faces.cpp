#include "assets/collada/faces.h"

#include <algorithm>
#include <ranges>

namespace lambent::collada {
namespace {

using Corner = FaceList::Corner;

constexpr std::string_view primitive_kinds[] = {"triangles", "polylist", "polygons",  "tristrips",
                                                "trifans",   "lines",    "linestrips"};

// Where one attribute of a primitive's corners comes from.
struct Stream {
    std::uint32_t Corner::* index = nullptr;
    std::string_view name;
    std::size_t offset = 0;   // among a corner's indices
    std::uint32_t first = 0;  // the source's place in the FaceList's list
    std::uint32_t count = 0;
};

Element first_input(Element primitive, const char* semantic) {
    const std::vector<Element> inputs = inputs_of(primitive, semantic);
    return inputs.empty() ? Element() : inputs[0];
}

class FaceReader {
public:
    FaceReader(const Document& document, std::vector<Corner>* all_corners)
        : document_(document), all_corners_(all_corners) {}

    FaceList read(Element mesh, std::span<const UvInputs> uv_inputs) && {
        faces_.paint = 0;
        for (const Element primitive : primitives_of(mesh)) {
            within(text("<{}>", primitive.name()), [&] {
                if (!primitive.child("p").first_child() && !primitive.child("p").next_sibling("p") &&
                    !primitive.child("ph"))
                    return;
                choose_streams(primitive, uv_inputs.empty() ? UvInputs() : uv_inputs[faces_.paint]);
                read_primitive(primitive);
            });
            ++faces_.paint;
        }
        // Some exporters write a set of colours that was never painted.
        if (std::ranges::all_of(faces_.colors, [](const Vec4& color) { return Vec3(color) == Vec3(0.0f); }))
            faces_.colors.clear();
        return std::move(faces_);
    }

private:
    template <class Vector>
    void add_stream(Element primitive, Element input, std::uint32_t Corner::* index, std::string_view name,
                    std::vector<Vector>& list) {
        const bool is_position = index == &Corner::position;
        if (!input || (!is_position && !document_.follow("source", input, "source"))) return;
        const auto [place, is_new] = places_.try_emplace({name, attribute(input, "source")});
        if (is_new) {
            const Table table = document_.table(input, std::min(Vector::length(), 3));
            place->second = {list.size(), table.size()};
            for (std::size_t row = 0; row < table.size(); ++row)
                list.emplace_back(table.vector(row, {0.0, 0.0, 0.0, std::nan("")}));
        }
        const auto [first, count] = place->second;
        const Element indexed = input.parent() == primitive ? input : input_of(primitive, "VERTEX");
        if (count > 0 || is_position)
            streams_.push_back({index, name, indexed.attribute("offset").as_uint(), first, count});
    }

    void choose_streams(Element primitive, const UvInputs& uv_inputs) {
        stride_ = 1;
        for (const Element input : primitive.children("input"))
            stride_ = std::max(stride_, input.attribute("offset").as_uint() + 1uz);
        const Element positions = first_input(primitive, "POSITION");
        if (!positions) fail("it has no positions");
        streams_.clear();
        add_stream(primitive, positions, &Corner::position, "vertices", faces_.positions);
        add_stream(primitive, first_input(primitive, "NORMAL"), &Corner::normal, "normals", faces_.normals);
        add_stream(primitive, first_input(primitive, "COLOR"), &Corner::color, "colours", faces_.colors);
        add_stream(primitive, uv_inputs.first, &Corner::uv, "texture coordinates", faces_.uvs);
        add_stream(primitive, uv_inputs.second, &Corner::second_uv, "texture coordinates", faces_.uvs);
    }

    // Appends those of a <p> or an <h>, and returns how many they are.
    std::uint32_t read_corners(Element list, std::vector<Corner>& corners) const {
        const std::vector<std::uint32_t> indices = indices_in(list);
        document_.account_for(indices.size());
        if (indices.size() % stride_ != 0) fail("{} indices do not make whole corners of {}", indices.size(), stride_);
        for (std::size_t at = 0; at < indices.size(); at += stride_) {
            Corner& corner = corners.emplace_back();
            for (const Stream& stream : streams_) {
                const std::uint32_t index = indices[at + stream.offset];
                if (index == FaceList::none && stream.index != &Corner::position) continue;
                if (index == FaceList::none) fail("a vertex's index is negative");
                if (index >= stream.count)
                    fail("index {} is past the end of the {} {}", index, stream.count, stream.name);
                corner.*stream.index = stream.first + index;
            }
            if (all_corners_) all_corners_->push_back(corner);
        }
        return static_cast<std::uint32_t>(indices.size() / stride_);
    }

    void read_primitive(Element primitive) {
        const bool is_one_list = is(primitive, "triangles") || is(primitive, "lines") || is(primitive, "polylist");
        std::vector<Corner> corners;
        for (const Element list : primitive.children()) {
            if (!is(list, "p") && !is(list, "ph")) continue;
            std::vector sizes{read_corners(is(list, "p") ? list : list.child("p"), corners)};
            if (is_one_list) continue;
            for (const Element hole : list.children("h")) sizes.push_back(read_corners(hole, corners));
            is(primitive, "polygons") ? faces_.add(corners, sizes) : add_strip(primitive, corners);
            corners.clear();
        }
        if (is_one_list) add_list(primitive, corners);
    }

    void add_strip(Element primitive, std::span<const Corner> corners) {
        if (is(primitive, "linestrips")) {
            for (const auto line : corners | std::views::slide(2)) faces_.add(line);
            return;
        }
        const bool is_fan = is(primitive, "trifans");
        for (std::size_t i = 2; i < corners.size(); ++i) {
            // Every other triangle of a strip is turned over.
            faces_.add(is_fan ? std::array{corners[0], corners[i - 1], corners[i]}
                              : std::array{corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]});
        }
    }

    void add_list(Element primitive, std::span<const Corner> corners) {
        const std::size_t count = primitive.attribute("count").as_uint();
        std::vector<std::uint32_t> sizes = indices_in(primitive.child("vcount"));
        if (sizes.empty() || !is(primitive, "polylist")) {
            std::size_t size = is(primitive, "lines") ? 2 : 3;
            if (is(primitive, "polylist") && count > 0 && corners.size() % count == 0)
                size = std::max(size, corners.size() / count);
            if (corners.size() % size != 0) fail("{} corners do not make whole faces of {}", corners.size(), size);
            sizes.assign(corners.size() / size, size);
        }
        // SketchUp miscounts its lines.
        if (sizes.size() < count && !is(primitive, "lines"))
            fail("it has only {} of its {} faces", sizes.size(), count);
        const std::size_t needed = std::ranges::fold_left(sizes, 0uz, std::plus());
        if (needed != corners.size()) fail("<vcount> asks for {} corners, but there are {}", needed, corners.size());
        for (const std::uint32_t size : sizes) {
            faces_.add(corners.first(size));
            corners = corners.subspan(size);
        }
    }

    const Document& document_;
    std::vector<Corner>* all_corners_;
    FaceList faces_;
    // The start and length of each source that is in a list, by the list's name and the source's URL.
    std::map<std::pair<std::string_view, std::string_view>, std::pair<std::uint32_t, std::uint32_t>> places_;
    std::vector<Stream> streams_;
    std::size_t stride_ = 1;
};

}  // namespace

std::vector<Element> primitives_of(Element mesh) {
    std::vector<Element> primitives;
    for (const Element child : mesh.children()) {
        if (std::ranges::contains(primitive_kinds, std::string_view(child.name()))) primitives.push_back(child);
    }
    return primitives;
}

std::vector<Element> inputs_of(Element primitive, const char* semantic) {
    std::vector<Element> inputs;
    for (const Element holder : {primitive, primitive.parent().child("vertices")}) {
        for (const Element input : holder.children("input")) {
            if (attribute(input, "semantic") == semantic) inputs.push_back(input);
        }
    }
    return inputs;
}

FaceList read_faces(const Document& document, Element mesh, std::span<const UvInputs> uv_inputs,
                    std::vector<Corner>* corners) {
    return FaceReader(document, corners).read(mesh, uv_inputs);
}

}  // namespace lambent::collada
