#include "support/png_writer.h"

#include <png.h>

namespace lambent::test {

Bytes Png::bytes() const {
    Bytes file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp to, png_bytep data, std::size_t count) {
        static_cast<Bytes*>(png_get_io_ptr(to))->append_range(std::span(data, count));
    };
    png_set_write_fn(png, &file, append, [](png_structp /*png*/) {});
    const std::size_t channels = kind == indexed ? 1 : (kind & rgb ? 3 : 1) + (kind & grey_alpha ? 1 : 0);
    png_set_IHDR(png, info, samples.size() / channels / height, height, bits, kind, interlaced, 0, 0);

    std::vector<png_color> colors;
    Bytes alphas;
    for (const Rgba8& entry : palette) {
        colors.push_back({entry.r, entry.g, entry.b});
        alphas.push_back(entry.a);
    }
    if (kind == indexed) {
        png_set_PLTE(png, info, colors.data(), static_cast<int>(colors.size()));
        png_set_tRNS(png, info, alphas.data(), static_cast<int>(alphas.size()), nullptr);
    }
    png_color_16 clear{.gray = clear_grey.value_or(0)};
    if (clear_grey) png_set_tRNS(png, info, nullptr, 0, &clear);
    if (gamma != 0.0) png_set_gAMA(png, info, gamma);

    Bytes data;
    for (const std::uint16_t sample : samples) {
        if (bits == 16) data.push_back(sample >> 8);
        data.push_back(sample & 0xFF);
    }
    std::vector<png_bytep> rows(height);
    for (std::uint32_t y = 0; y < height; ++y) rows[y] = &data[y * data.size() / height];
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

}  // namespace lambent::test
