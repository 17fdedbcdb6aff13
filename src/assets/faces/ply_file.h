// The container of a PLY file: elements, which are tables of numbers.
#pragma once

#include <vector>

#include "assets/faces/lines.h"
#include "core/byte_reader.h"

namespace lambent {

class PlyFile {
public:
    struct Type {
        enum Kind { whole, signed_whole, real } kind = whole;
        std::size_t size = 0;  // in bytes
    };
    struct Property {
        std::string name;
        Type type;
        std::optional<Type> length;  // of a list
        std::vector<double> values;  // in the row that was read last
    };
    struct Element {
        std::string name;
        std::size_t count = 0;
        std::vector<Property> properties;

        // The first of these that it has, and that is or is not a list.
        const Property* find(std::initializer_list<std::string_view> names, bool is_list = false) const;
    };

    explicit PlyFile(ByteSpan bytes);

    std::vector<Element> elements;
    std::vector<std::string> textures;

    // The elements must be read in order, and each one whole.
    void read_row(Element& element);

private:
    void read_header_line(std::string_view keyword);
    double read_value(Type type);

    LineReader lines_;
    std::optional<ByteReader> binary_;
    bool is_binary_ = false;
    bool is_big_endian_ = false;
};

}  // namespace lambent
