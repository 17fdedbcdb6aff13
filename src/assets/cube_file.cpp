// Adobe's Cube LUT Specification 1.0, and Resolve's dialect: input ranges, and curves and a cube in one file.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "assets/faces/lines.h"
#include "core/files.h"
#include "lambent/color_table.h"

namespace lambent {
namespace {

constexpr int longest_curve = 65536;
constexpr int largest_cube = 256;

// Of ten bits, video keeps 64 for black and 940 for white.
Vec3 from_video_range(const Vec3& value) {
    return (1023.0f * value - 64.0f) / 876.0f;
}

class CubeReader {
public:
    explicit CubeReader(std::string_view contents) : lines_(contents) {
        if (contents.contains('\0')) fail("it is not a .cube file, which is text");
        lines_.for_each([&] { read_line(); });
        if (wanted() == 0) fail("it has no LUT_3D_SIZE or LUT_1D_SIZE, so it is not a colour table");
        if (found() < wanted()) fail("the file is truncated: it has {} of its {} rows", found(), wanted());
        for (const ColorTable::Stage* stage : {&table.curves, &table.cube}) {
            if (!all(lessThan(stage->domain_min, stage->domain_max))) fail("its domain must end above where it starts");
        }
        ColorTable::Stage& first = table.curves.size > 0 ? table.curves : table.cube;
        ColorTable::Stage& last = table.cube.size > 0 ? table.cube : table.curves;
        const auto is_whole = [](const Vec3& entry) { return entry == floor(entry); };
        const auto is_large = [](const Vec3& entry) { return any(greaterThan(entry, Vec3(100.0f))); };
        if (std::ranges::all_of(last.entries, is_whole) && std::ranges::any_of(last.entries, is_large))
            fail("its colours are whole numbers, such as 0 to 255; in a .cube file white is 1");
        if (takes_video_range_) {
            first.domain_min = from_video_range(first.domain_min);
            first.domain_max = from_video_range(first.domain_max);
        }
        if (gives_video_range_) std::ranges::transform(last.entries, last.entries.begin(), from_video_range);
    }

    ColorTable table;

private:
    std::size_t wanted() const {
        const std::size_t side = table.cube.size;
        return table.curves.size + side * side * side;
    }
    std::size_t found() const { return table.curves.entries.size() + table.cube.entries.size(); }

    void read_line() {
        LineReader ahead = lines_;
        const std::string_view first = ahead.word();
        if (first.empty()) return;
        if (ahead = lines_; ahead.maybe_number() || !std::isalpha(static_cast<unsigned char>(first[0])))
            return read_row();

        // Other keywords, such as TITLE, say nothing of the colours.
        const std::string keyword = lowercase(lines_.word());
        if (keyword == "lut_1d_size") table.curves.size = read_size(longest_curve);
        if (keyword == "lut_3d_size") table.cube.size = read_size(largest_cube);
        takes_video_range_ |= keyword == "lut_in_video_range";
        gives_video_range_ |= keyword == "lut_out_video_range";
        if (keyword == "domain_min") table.curves.domain_min = table.cube.domain_min = read_color();
        if (keyword == "domain_max") table.curves.domain_max = table.cube.domain_max = read_color();
        if (keyword == "lut_1d_input_range") read_range(table.curves);
        if (keyword == "lut_3d_input_range") read_range(table.cube);
    }

    void read_row() {
        if (wanted() == 0) fail("a row comes before LUT_3D_SIZE or LUT_1D_SIZE");
        if (found() == wanted()) fail("there are more than the {} rows that its size calls for", wanted());
        const bool is_curve = std::cmp_less(table.curves.entries.size(), table.curves.size);
        (is_curve ? table.curves : table.cube).entries.push_back(read_color());
        if (!lines_.word().empty()) fail("a row has more than three numbers");
    }

    int read_size(int most) {
        if (found() > 0) fail("a size comes after the first row");
        const double size = lines_.number();
        if (size != std::floor(size) || size < 2 || size > most)
            fail("the size is {}; it must be from 2 to {}", size, most);
        return static_cast<int>(size);
    }

    void read_range(ColorTable::Stage& stage) {
        stage.domain_min = Vec3(read_number());
        stage.domain_max = Vec3(read_number());
    }

    Vec3 read_color() { return {read_number(), read_number(), read_number()}; }

    float read_number() {
        const double number = lines_.number();
        if (!(std::abs(number) <= 1e37)) fail("{} is out of range", number);
        return static_cast<float>(number);
    }

    LineReader lines_;
    bool takes_video_range_ = false;
    bool gives_video_range_ = false;
};

}  // namespace

Asset<ColorTable> load_color_table(const std::filesystem::path& file) {
    return within(file.string(), [&]() -> Asset<ColorTable> {
        const Bytes bytes = read_file(file);
        return {make_asset(CubeReader(without_byte_order_mark(as_text(bytes))).table).data, file};
    });
}

}  // namespace lambent
