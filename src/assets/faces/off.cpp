// Geomview's Object File Format.
#include <algorithm>
#include <cmath>

#include "assets/faces/face_list.h"
#include "assets/faces/lines.h"
#include "assets/formats.h"
#include "core/files.h"

namespace lambent {
namespace {

class OffReader {
public:
    explicit OffReader(std::string_view contents) : lines_(contents) {}

    FaceList read() && try {
        read_header();
        for (std::uint32_t i = 0; i < vertex_count_; ++i) {
            if (!lines_.advance()) fail("the file is truncated: it has {} of its {} vertices", i, vertex_count_);
            read_vertex();
        }
        for (std::uint32_t i = 0; i < face_count_; ++i) {
            if (!lines_.advance()) fail("the file is truncated: it has {} of its {} faces", i, face_count_);
            read_face();
        }
        return std::move(faces_);
    } catch (const Error& error) {
        fail("line {}: {}", lines_.line_number(), error.what());
    }

private:
    static std::uint32_t whole(double number) {
        if (!(number >= 0.0 && number < FaceList::none) || number != std::floor(number))
            fail("{} is not a count or an index", number);
        return static_cast<std::uint32_t>(number);
    }

    // The keyword is [ST][C][N][4]OFF, and may be left out. ModelNet runs it into the first count.
    void read_header() {
        if (!lines_.advance()) fail("it holds no geometry");
        std::optional<double> first = lines_.maybe_number();
        if (!first) {
            const std::string keyword = lowercase(lines_.word());
            const std::size_t end = keyword.find("off");
            if (end == std::string::npos) fail("it does not start with OFF");
            prefix_ = keyword.substr(0, end);
            if (keyword.size() > end + 3) first = number_from(keyword.substr(end + 3));
            if (!first) first = lines_.maybe_number();
            if (!first && lowercase(lines_.word()) == "binary") fail("binary OFF is not read; save it as text");
            if (!first && !lines_.advance()) fail("the file is truncated: it has no counts");
        }
        vertex_count_ = whole(first ? *first : lines_.number());
        face_count_ = whole(lines_.number());
    }

    std::vector<double> rest_of_line() {
        std::vector<double> numbers;
        while (const std::optional<double> number = lines_.maybe_number()) numbers.push_back(*number);
        return numbers;
    }

    // One number alone is an index into a colour map, which the file does not have.
    std::uint32_t add_color(std::span<const double> numbers) {
        if (numbers.size() < 3) return FaceList::none;
        faces_.colors.emplace_back(numbers[0], numbers[1], numbers[2], std::nan(""));
        return static_cast<std::uint32_t>(faces_.colors.size() - 1);
    }

    void read_vertex() {
        DVec3 position{lines_.number(), lines_.number(), lines_.number()};
        if (prefix_.contains('4')) position /= lines_.number();
        faces_.positions.push_back(position);
        if (prefix_.contains('n')) faces_.normals.push_back(DVec3{lines_.number(), lines_.number(), lines_.number()});
        const std::vector<double> rest = rest_of_line();
        const std::size_t uv_width = prefix_.contains("st") ? 2 : 0;
        if (rest.size() < uv_width) fail("a number is missing; the file may be truncated");
        if (uv_width > 0) faces_.uvs.emplace_back(rest[rest.size() - 2], rest.back());
        if (prefix_.contains('c') && add_color(std::span(rest).first(rest.size() - uv_width)) == FaceList::none)
            faces_.colors.emplace_back(std::nanf(""));
    }

    void read_face() {
        corners_.clear();
        for (std::uint32_t left = whole(lines_.number()); left > 0; --left) {
            const std::uint32_t index = whole(lines_.number());
            if (index >= vertex_count_) fail("index {} is past the end of the {} vertices", index, vertex_count_);
            corners_.push_back({index, index, index, prefix_.contains('c') ? index : FaceList::none});
        }
        if (const std::uint32_t color = add_color(rest_of_line()); color != FaceList::none) {
            for (FaceList::Corner& corner : corners_) corner.color = color;
        }
        faces_.add(corners_);
    }

    LineReader lines_;
    FaceList faces_;
    std::string prefix_;
    std::uint32_t vertex_count_ = 0;
    std::uint32_t face_count_ = 0;
    std::vector<FaceList::Corner> corners_;
};

}  // namespace

Model read_off(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    return OffReader(without_byte_order_mark(as_text(bytes))).read().finish(file);
}

}  // namespace lambent
