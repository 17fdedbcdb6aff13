#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <ranges>

#include "assets/images/codecs.h"
#include "core/math.h"
#include "core/parallel.h"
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

// One row as the file has it: `kept` numbers of each pixel, each with its high byte first.
template <class Number>
void pack_row(const Samples<Number>& samples, std::size_t y, std::size_t kept, std::uint8_t* out) {
    const std::size_t depth = samples.depth();
    const Number* in = samples.numbers.data() + y * depth * samples.size.width;
    for (std::uint32_t x = 0; x < samples.size.width; ++x, in += depth) {
        for (std::size_t i = 0; i < kept; ++i) {
            if constexpr (sizeof(Number) == 2) *out++ = in[i] >> 8;
            *out++ = in[i] & 0xff;
        }
    }
}

// Both rows begin with a pixel of zeros.
void filter_by_paeth(const Bytes& above, const Bytes& row, std::size_t pixel, std::uint8_t* out) {
    *out++ = PNG_FILTER_VALUE_PAETH;
    const std::uint8_t *upper = above.data(), *own = row.data();
    for (std::size_t i = 0, count = row.size() - pixel; i < count; ++i) {
        const std::int16_t left = own[i], up = upper[i + pixel], corner = upper[i];
        const std::int16_t off_left = std::abs(up - corner), off_up = std::abs(left - corner);
        const std::int16_t off_corner = std::abs(left + up - 2 * corner);
        const std::int16_t nearer = off_up <= off_corner ? up : corner;
        out[i] = own[i + pixel] - (off_left <= std::min(off_up, off_corner) ? left : nearer);
    }
}

// Rows that are deflated apart from the others, and end on a whole byte, so that bands can be joined.
struct Band {
    Bytes deflated;
    uLong checksum = 0;
    std::size_t length = 0;  // before that
};

// Run lengths of Paeth residuals are quick to find, and suit rendered pictures.
Band deflate_band(Bytes& filtered, bool is_last) {
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK) throw std::bad_alloc();
    Band band{Bytes(deflateBound(&stream, filtered.size()) + 16), adler32_z(1, filtered.data(), filtered.size()),
              filtered.size()};
    stream.next_in = filtered.data();
    stream.avail_in = filtered.size();
    stream.next_out = band.deflated.data();
    stream.avail_out = band.deflated.size();
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    band.deflated.resize(stream.total_out);
    deflateEnd(&stream);
    return band;
}

// libpng would use one core, and take longer than the picture took to draw.
template <class Number>
void write_pixels(png_structp png, const Samples<Number>& samples, std::size_t kept) {
    const std::size_t pixel = kept * sizeof(Number);
    const std::size_t stride = 1 + pixel * samples.size.width;
    const std::size_t rows = divide_up(std::size_t{128} << 10, stride);
    std::vector<Band> bands(divide_up<std::size_t>(samples.size.height, rows));
    parallel_for(bands.size(), [&](std::size_t index) {
        const std::size_t first = index * rows;
        Bytes filtered(stride * std::min(rows, samples.size.height - first));
        Bytes above(pixel + stride - 1);
        Bytes row = above;
        if (first > 0) pack_row(samples, first - 1, kept, &above[pixel]);
        for (std::size_t y = 0; y < filtered.size() / stride; ++y, std::swap(above, row)) {
            pack_row(samples, first + y, kept, &row[pixel]);
            filter_by_paeth(above, row, pixel, &filtered[y * stride]);
        }
        bands[index] = deflate_band(filtered, index + 1 == bands.size());
    });

    // RFC 1950's header, and its checksum of all the bands.
    uLong checksum = 1;
    for (const Band& band : bands)
        checksum = adler32_combine(checksum, band.checksum, std::make_signed_t<std::size_t>(band.length));
    bands.front().deflated.insert(bands.front().deflated.begin(), {0x78, 0x01});
    for (const int shift : {24, 16, 8, 0}) bands.back().deflated.push_back(checksum >> shift & 0xff);
    for (const Band& band : bands)
        png_write_chunk(png, reinterpret_cast<png_const_bytep>("IDAT"), band.deflated.data(), band.deflated.size());
    png_write_chunk(png, reinterpret_cast<png_const_bytep>("IEND"), nullptr, 0);
}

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
static Bytes encode(const Samples<Number>& samples, std::optional<Encoding> encoding = {}, double dpi = 0.0) {
    Bytes bytes;
    const Writer writer;
    const auto append = [](png_structp png, png_bytep data, std::size_t count) {
        static_cast<Bytes*>(png_get_io_ptr(png))->append_range(std::span(data, count));
    };
    png_set_write_fn(writer.png, &bytes, append, [](png_structp /*png*/) {});
    const std::size_t depth = samples.depth();
    const bool opaque = samples.has_idle_alpha();
    png_set_IHDR(writer.png, writer.info, samples.size.width, samples.size.height, 8 * sizeof(Number),
                 depth == 1             ? PNG_COLOR_TYPE_GRAY
                 : depth == 3 || opaque ? PNG_COLOR_TYPE_RGB
                                        : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // By the numbers of ITU-T H.273: the primaries of BT.2020, the PQ curve, RGB, and the full range.
    if (encoding == Encoding::pq) png_set_cICP(writer.png, writer.info, 9, 16, 0, 1);
    if (encoding == Encoding::srgb) png_set_sRGB(writer.png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (const auto per_metre = static_cast<png_uint_32>(std::lround(dpi / 0.0254)))
        png_set_pHYs(writer.png, writer.info, per_metre, per_metre, PNG_RESOLUTION_METER);
    if (encoding == Encoding::gamma22) {
        png_set_gAMA(writer.png, writer.info, 1.0 / 2.2);
        png_set_cHRM(writer.png, writer.info, 0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06);  // of BT.709
    }
    png_write_info(writer.png, writer.info);
    write_pixels(writer.png, samples, opaque ? 3 : depth);
    return bytes;
}

Bytes encode_png(const Image& image, const SaveOptions& options) {
    return encode(samples_of(image), image.encoding, options.dpi);
}

Bytes encode_png(const Image16& image, const SaveOptions& options) {
    return encode(samples_of(image), image.encoding, options.dpi);
}

Bytes encode_png(const PqImage& image, const SaveOptions& options) {
    return encode(samples_of(image), Encoding::pq, options.dpi);
}

Bytes encode_png(const Samples<std::uint8_t>& samples) {
    return encode(samples);
}

Bytes encode_png(const Samples<std::uint16_t>& samples) {
    return encode(samples);
}

}  // namespace lambent
