#include "assets/assimp/screening.h"

#include <algorithm>
#include <ranges>
#include <sstream>

#include "core/byte_reader.h"

namespace lambent {
namespace {

struct PlyElement {
    // In bytes. Only a list has a length, which comes before its values.
    struct Property {
        std::size_t length_size = 0;
        std::size_t value_size = 0;
    };

    std::size_t count = 0;
    std::vector<Property> properties;
};

std::size_t size_of_ply_type(std::string_view type) {
    if (type.ends_with("char") || type.ends_with('8')) return 1;
    if (type.ends_with("short") || type.ends_with("16")) return 2;
    return type == "double" || type.ends_with("64") ? 8 : 4;
}

std::vector<PlyElement> read_ply_elements(std::string_view header) {
    std::vector<PlyElement> elements;
    for (const auto line : std::views::split(header, '\n')) {
        std::string words[4];
        std::istringstream(std::string(std::from_range, line)) >> words[0] >> words[1] >> words[2] >> words[3];
        if (words[0] == "element") elements.push_back({std::strtoull(words[2].c_str(), nullptr, 10)});
        if (words[0] != "property" || elements.empty()) continue;
        const bool is_list = words[1] == "list";
        elements.back().properties.push_back(
            {is_list ? size_of_ply_type(words[2]) : 0, size_of_ply_type(words[is_list ? 3 : 1])});
    }
    std::erase_if(elements, [](const PlyElement& element) { return element.properties.empty(); });
    return elements;
}

// Steps over every element that the header announces.
void check_ply(ByteSpan bytes) {
    const std::string_view header = as_text(bytes).substr(0, as_text(bytes).find("end_header"));
    if (lowercase(header.substr(0, 3)) != "ply") fail("not a PLY file");
    ByteReader body(bytes.subspan(header.size()), "PLY");
    const auto skip_line = [&] {
        const std::string_view rest = as_text(body.rest());
        body.take(rest.find_first_not_of(" \t\r\n"));
        body.take(std::min(as_text(body.rest()).find_first_of("\r\n"), body.rest().size()));
    };
    const bool is_text = !header.contains("format binary");
    const bool is_big_endian = header.contains("format binary_big");
    is_text ? skip_line() : void(body.line());
    for (const PlyElement& element : read_ply_elements(header)) {
        for (std::size_t i = 0; i < element.count && is_text; ++i) skip_line();
        for (std::size_t i = 0; i < element.count && !is_text; ++i) {
            for (const auto [length_size, value_size] : element.properties) {
                body.take(value_size * (length_size ? body.number(length_size, is_big_endian) : 1));
            }
        }
    }
}

// A binary file may start with "solid" too, but the count of its triangles holds a zero byte, which no text does.
Bytes screen_stl(Bytes bytes) {
    constexpr std::size_t header_size = 80;
    constexpr std::size_t triangle_size = 50;
    if (!as_text(bytes).substr(0, header_size + 4).contains('\0')) {
        const std::string words = lowercase(as_text(bytes));
        if (words.contains("solid") && !words.substr(words.find("solid")).contains("endsolid")) {
            fail("the STL file is truncated");
        }
        return {std::from_range, words};
    }
    ByteReader reader(bytes, "STL");
    reader.take(header_size);
    reader.take(triangle_size * reader.number(4));
    bytes.resize(bytes.size() - reader.rest().size());
    return bytes;
}

}  // namespace

Bytes screen_for_assimp(Bytes contents, std::string_view extension) {
    if (extension == ".dae") return contents;  // XML has its own rules
    contents.erase(contents.begin(), contents.end() - std::ssize(without_byte_order_mark(as_text(contents))));
    if (extension == ".stl") return screen_stl(std::move(contents));
    if (extension == ".ply") check_ply(contents);
    return contents;
}

}  // namespace lambent
