// Radiance's RGBE pictures (Ward, "Real Pixels", Graphics Gems II).
#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "assets/images/codecs.h"
#include "core/byte_reader.h"

namespace lambent {
namespace {

// Each channel in turn, as runs and literals.
void read_planar_row(ByteReader& reader, std::span<Rgba8> row) {
    for (int channel = 0; channel < 4; ++channel) {
        for (std::size_t x = 0; x < row.size();) {
            const std::size_t code = reader.take(1)[0];
            const bool run = code > 128;
            const std::size_t count = run ? code - 128 : code;
            if (count == 0 || x + count > row.size()) fail("the HDR file is damaged: a run passes the end of its row");
            const ByteSpan values = reader.take(run ? 1 : count);
            for (std::size_t i = 0; i < count; ++i) row[x++][channel] = values[run ? 0 : i];
        }
    }
}

// Whole pixels, where 1 1 1 n repeats the last one.
void read_flat_row(ByteReader& reader, std::span<Rgba8> row) {
    int shift = 0;
    for (std::size_t x = 0; x < row.size();) {
        const ByteSpan pixel = reader.take(4);
        if (x == 0 || pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
            row[x++] = {pixel[0], pixel[1], pixel[2], pixel[3]};
            shift = 0;
            continue;
        }
        const std::size_t count = std::size_t{pixel[3]} << shift;
        if (shift > 16 || x + count > row.size()) fail("the HDR file is damaged: a run passes the end of its row");
        std::ranges::fill(row.subspan(x, count), row[x - 1]);
        x += count;
        shift += 8;
    }
}

}  // namespace

HdrImage decode_radiance(ByteSpan bytes) {
    ByteReader reader(bytes, "HDR");
    float exposure = 1.0f;  // already multiplied into the pixels
    for (std::string_view line = reader.line(); !line.empty(); line = reader.line()) {
        if (line.starts_with("FORMAT=") && !line.contains("rgbe")) fail("only RGBE is read, not {}", line);
        if (line.starts_with("EXPOSURE=")) exposure *= std::strtof(std::string(line.substr(9)).c_str(), nullptr);
    }
    if (!std::isnormal(exposure) || exposure < 0.0f) exposure = 1.0f;

    std::string rows;
    std::string columns;
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::istringstream(std::string(reader.line())) >> rows >> height >> columns >> width;
    if ((rows != "-Y" && rows != "+Y") || (columns != "+X" && columns != "-X")) {
        fail("the HDR file's size line is not like \"-Y 512 +X 1024\"");
    }
    const Size size = checked_image_size(width, height);
    reader.require(4uz * size.height);

    std::array<float, 256> scales{};
    for (int exponent = 1; exponent < 256; ++exponent) {
        scales[exponent] =
            std::min(std::ldexp(1.0f / exposure, exponent - 136), std::numeric_limits<float>::max() / 256);
    }
    const bool flip_x = columns == "-X";
    HdrImage image;
    image.size = size;
    image.pixels.reserve(size.area());
    std::vector<Rgba8> row(size.width);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        const ByteSpan head = reader.rest();
        if (head.size() >= 4 && head[0] == 2 && head[1] == 2 && (head[2] << 8 | head[3]) == width) {
            reader.take(4);
            read_planar_row(reader, row);
        } else {
            read_flat_row(reader, row);
        }
        if (flip_x != (rows == "+Y")) std::ranges::reverse(row);
        for (const Rgba8& pixel : row) image.pixels.emplace_back(Vec3(pixel) * scales[pixel.a], 1.0f);
    }
    if (rows == "+Y") std::ranges::reverse(image.pixels);
    return image;
}

}  // namespace lambent
