// STL. Its normals are those of the faces at best, so they are not read.
#include <bit>

#include "assets/faces/face_list.h"
#include "assets/faces/lines.h"
#include "assets/formats.h"
#include "core/byte_reader.h"

namespace lambent {
namespace {

constexpr std::size_t header_size = 80;

// Makes a face of the positions from that one on.
void close_face(FaceList& faces, std::size_t first, std::uint32_t color = FaceList::none) {
    if (faces.positions.size() != first + 3) fail("a facet must have three vertices");
    const auto corner = [&](std::size_t i) {
        return FaceList::Corner{.position = static_cast<std::uint32_t>(first + i), .color = color};
    };
    faces.add(std::array{corner(0), corner(1), corner(2)});
}

void read_text(std::string_view contents, FaceList& faces) {
    LineReader lines(contents);
    std::size_t first = 0;
    bool is_open = false;
    bool is_one_line = false;  // then a solid's name has no end
    lines.for_each([&] {
        for (std::string word = lowercase(lines.word()); !word.empty(); word = lowercase(lines.word())) {
            if (word == "vertex") faces.positions.push_back({lines.number(), lines.number(), lines.number()});
            if (word == "endloop") close_face(faces, std::exchange(first, faces.positions.size()));
            if (word != "solid" && word != "endsolid") continue;
            is_open = word == "solid";
            if (is_one_line) continue;
            const std::string_view name = LineReader(lines).name();
            is_one_line = lowercase(name).contains("facet normal");
            if (!is_one_line) faces.enter_group(lines.name());
        }
    });
    if (is_open || first != faces.positions.size()) fail("the STL file is truncated");
}

// A facet may have a colour of five bits a channel. Magics names a default in the header, puts red lowest, and sets the
// top bit for that default. VisCAM puts blue lowest, and sets the bit for a facet's own colour.
void read_binary(ByteSpan bytes, FaceList& faces) {
    ByteReader reader(bytes, "STL");
    const std::string_view header = as_text(reader.take(header_size));
    const std::size_t mark = header.substr(0, header_size - 4).find("COLOR=");
    const bool is_magics = mark != std::string_view::npos;
    if (is_magics) faces.colors.emplace_back(Vec3(bytes[mark + 6], bytes[mark + 7], bytes[mark + 8]) / 255.0f, 1.0f);

    const std::size_t count = reader.number(4);
    reader.require(count * 50);
    const auto number = [&] { return std::bit_cast<float>(reader.number(4)); };
    for (std::size_t facet = 0; facet < count; ++facet) {
        reader.take(sizeof(Vec3));
        for (int corner = 0; corner < 3; ++corner) faces.positions.push_back({number(), number(), number()});
        const std::uint32_t bits = reader.number(2);
        const bool is_padding = bits == 0 || bits == 0x2020;
        const bool has_color = !is_padding && (bits >> 15 == 0) == is_magics;
        const Vec3 color = Vec3(bits & 31, bits >> 5 & 31, bits >> 10 & 31) / 31.0f;
        if (has_color) faces.colors.emplace_back(is_magics ? color : Vec3(color.b, color.g, color.r), 1.0f);
        close_face(faces, 3 * facet, has_color ? faces.colors.size() - 1 : is_magics ? 0 : FaceList::none);
    }
}

}  // namespace

Model read_stl(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    const std::string_view contents = without_byte_order_mark(as_text(bytes));
    FaceList faces;
    // A binary file may start with "solid" too, but the count of its triangles holds a zero byte, which no text does.
    const bool is_binary = as_text(bytes).substr(0, header_size + 4).contains('\0');
    is_binary ? read_binary(bytes, faces) : read_text(contents, faces);
    return std::move(faces).finish(file);
}

}  // namespace lambent
