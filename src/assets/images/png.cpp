#include <png.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <ranges>

#include "assets/images/codecs.h"
#include "core/text.h"

namespace lambent {
namespace {

[[noreturn]] void throw_error(png_structp /*png*/, png_const_charp message) {
    fail("bad PNG: {}", message);
}

void ignore_warning(png_structp /*png*/, png_const_charp /*message*/) {}

struct Reader {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }
};

struct Writer {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    ~Writer() { png_destroy_write_struct(&png, &info); }
};

}  // namespace

// libpng's simplified API would apply gamma chunks, which glTF forbids.
Image decode_png(ByteSpan bytes) {
    const Reader reader;
    png_set_read_fn(reader.png, &bytes, [](png_structp png, png_bytep out, std::size_t count) {
        ByteSpan& rest = *static_cast<ByteSpan*>(png_get_io_ptr(png));
        if (count > rest.size()) fail("the PNG is truncated");
        std::memcpy(out, rest.data(), count);
        rest = rest.subspan(count);
    });
    png_read_info(reader.png, reader.info);
    const Size size =
        checked_image_size(png_get_image_width(reader.png, reader.info), png_get_image_height(reader.png, reader.info));
    constexpr std::size_t best_deflate_ratio = 1032;
    if (bytes.size() < png_get_rowbytes(reader.png, reader.info) * size.height / best_deflate_ratio)
        fail("the PNG is truncated: it is too short for {}x{} pixels", size.width, size.height);
    Image image(size);
    png_set_expand(reader.png);
    png_set_scale_16(reader.png);
    png_set_gray_to_rgb(reader.png);
    png_set_add_alpha(reader.png, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(reader.png);
    png_read_update_info(reader.png, reader.info);
    for (int pass = 0; pass < passes; ++pass) {
        for (std::uint32_t y = 0; y < image.size.height; ++y) png_read_row(reader.png, &image.at(0, y).r, nullptr);
    }
    return image;
}

template <class Number>
static Bytes encode(const Samples<Number>& samples, Encoding encoding = Encoding::srgb) {
    Bytes bytes;
    const Writer writer;
    const auto append = [](png_structp png, png_bytep data, std::size_t count) {
        static_cast<Bytes*>(png_get_io_ptr(png))->append_range(std::span(data, count));
    };
    png_set_write_fn(writer.png, &bytes, append, [](png_structp /*png*/) {});
    const std::size_t depth = samples.depth();
    const auto is_full = [](Number alpha) { return alpha == std::numeric_limits<Number>::max(); };
    const bool opaque =
        depth == 4 && std::ranges::all_of(samples.numbers | std::views::drop(3) | std::views::stride(4), is_full);
    png_set_IHDR(writer.png, writer.info, samples.size.width, samples.size.height, 8 * sizeof(Number),
                 depth == 1             ? PNG_COLOR_TYPE_GRAY
                 : depth == 3 || opaque ? PNG_COLOR_TYPE_RGB
                                        : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // By the numbers of ITU-T H.273: the primaries of BT.2020, the PQ curve, RGB, and the full range.
    if (encoding == Encoding::pq) png_set_cICP(writer.png, writer.info, 9, 16, 0, 1);
    if (encoding == Encoding::gamma22) {
        png_set_gAMA(writer.png, writer.info, 1.0 / 2.2);
        png_set_cHRM(writer.png, writer.info, 0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06);  // of BT.709
    }
    // Encoding would otherwise take longer than rendering. Run lengths of Paeth residuals suit rendered pictures.
    constexpr int run_length_strategy = 3;
    png_set_filter(writer.png, 0, PNG_FILTER_PAETH);
    png_set_compression_strategy(writer.png, run_length_strategy);
    png_write_info(writer.png, writer.info);
    if (opaque) png_set_filler(writer.png, 0, PNG_FILLER_AFTER);
    if constexpr (std::endian::native == std::endian::little) png_set_swap(writer.png);
    for (std::uint32_t y = 0; y < samples.size.height; ++y)
        png_write_row(writer.png, bytes_of(samples.numbers.subspan(y * depth * samples.size.width)).data());
    png_write_end(writer.png, nullptr);
    return bytes;
}

Bytes encode_png(const Image& image) {
    return encode<std::uint8_t>({image.size, bytes_of(image.pixels)}, image.encoding);
}

Bytes encode_png(const PqImage& image) {
    return encode<std::uint16_t>({image.size, {&image.pixels[0].r, 4 * image.pixels.size()}}, Encoding::pq);
}

Bytes encode_png(const Samples<std::uint16_t>& samples) {
    return encode(samples);
}

}  // namespace lambent
