// TGA and BMP, in which the textures of older OBJ and FBX models come.
#include <algorithm>
#include <array>
#include <bit>

#include "assets/images/codecs.h"
#include "core/byte_reader.h"

namespace lambent {
namespace {

// What a pixel's bits mean: an index into the palette if there is one, else a field for each channel.
struct PixelFormat {
    std::array<std::uint32_t, 4> masks{};
    std::vector<Rgba8> palette;

    static PixelFormat of_depth(std::uint32_t bits) {
        if (bits == 15 || bits == 16) return {{0x7C00, 0x3E0, 0x1F, 0}};
        if (bits == 24 || bits == 32) return {{0xFF0000, 0xFF00, 0xFF, bits == 32 ? 0xFF000000 : 0}};
        fail("the image has colours of {} bits, not 16, 24 or 32", bits);
    }

    Rgba8 color(std::uint32_t value) const {
        if (!palette.empty()) {
            if (value >= palette.size()) fail("colour index {} is past the end of the palette", value);
            return palette[value];
        }
        Rgba8 pixel(0);
        for (int channel = 0; channel < 4; ++channel) {
            const std::uint64_t mask = masks[channel];
            if (mask) pixel[channel] = ((value & mask) * 255 + mask / 2) / mask;
        }
        return pixel;
    }
};

// Both formats have a fourth byte that some programs fill with alpha and others leave at zero.
Image finish(Image image, bool from_bottom, bool from_right) {
    if (std::ranges::all_of(image.pixels, [](const Rgba8& pixel) { return pixel.a == 0; })) {
        for (Rgba8& pixel : image.pixels) pixel.a = 255;
    }
    if (from_bottom) std::ranges::reverse(image.pixels);
    for (std::uint32_t y = 0; from_bottom != from_right && y < image.size.height; ++y) {
        std::ranges::reverse(std::span(&image.at(0, y), image.size.width));
    }
    return image;
}

enum TgaType : std::uint32_t { tga_indexed = 1, tga_color = 2, tga_grey = 3, tga_run_length = 8 };

}  // namespace

bool is_tga(ByteSpan bytes) {
    if (bytes.size() < 18 || bytes[1] > 1) return false;
    const std::uint32_t type = bytes[2] & ~tga_run_length;
    return type >= tga_indexed && type <= tga_grey && std::ranges::contains(std::array{8, 15, 16, 24, 32}, bytes[16]);
}

Image decode_tga(ByteSpan bytes) {
    ByteReader reader(bytes, "TGA");
    const std::uint32_t comment_length = reader.number(1);
    const bool has_palette = reader.number(1);
    const std::uint32_t type = reader.number(1);
    std::vector<Rgba8> palette(reader.number(2));  // it may start at any index
    const std::uint32_t palette_length = reader.number(2);
    const std::uint32_t palette_bits = reader.number(1);
    reader.take(4);  // a place on the screen
    const std::uint32_t width = reader.number(2);
    const Size size = checked_image_size(width, reader.number(2));
    const std::uint32_t bits = reader.number(1);
    const std::uint32_t flags = reader.number(1);
    reader.take(comment_length);
    for (std::uint32_t i = 0; has_palette && i < palette_length; ++i) {
        const PixelFormat entry = PixelFormat::of_depth(palette_bits);
        palette.push_back(entry.color(reader.number((palette_bits + 7) / 8)));
    }

    PixelFormat format;
    switch (type & ~tga_run_length) {
        case tga_indexed: format.palette = std::move(palette); break;
        case tga_grey: format.masks = {0xFF, 0xFF, 0xFF, 0xFF00}; break;
        default: format = PixelFormat::of_depth(bits);
    }
    constexpr std::size_t longest_run = 128;
    reader.require(size.area() / longest_run);
    Image image(size);
    for (std::span<Rgba8> rest = image.pixels; !rest.empty();) {
        const std::uint32_t packet = type & tga_run_length ? reader.number(1) : 0;
        const std::span run = rest.first(std::min(packet % longest_run + 1, rest.size()));
        for (Rgba8& pixel : run) {
            const bool repeats = packet >= longest_run && &pixel != run.data();
            pixel = repeats ? run[0] : format.color(reader.number((bits + 7) / 8));
        }
        rest = rest.subspan(run.size());
    }
    return finish(std::move(image), !(flags & 0x20), flags & 0x10);
}

Image decode_bmp(ByteSpan bytes) {
    ByteReader reader(bytes, "BMP");
    reader.take(10);
    const std::uint32_t pixels_offset = reader.number(4);
    const std::uint32_t header_length = reader.number(4);
    const std::int64_t width = std::bit_cast<std::int32_t>(reader.number(4));
    const std::int64_t height = std::bit_cast<std::int32_t>(reader.number(4));  // negative if the top row is first
    reader.take(2);
    const std::uint32_t bits = reader.number(2);
    const std::uint32_t method = reader.number(4);
    reader.take(12);
    const std::uint32_t palette_length = reader.number(4);
    reader.take(4);
    constexpr std::uint32_t plain = 0;
    constexpr std::uint32_t bit_fields = 3;
    if (header_length < 40 || (method != plain && method != bit_fields)) {
        fail("the BMP is compressed or made for OS/2; save it uncompressed, or as PNG");
    }

    const bool indexed = bits == 1 || bits == 4 || bits == 8;
    PixelFormat format = indexed ? PixelFormat() : PixelFormat::of_depth(bits);
    if (indexed) {
        reader.take(header_length - 40);
        for (std::uint32_t i = 0; i < (palette_length ? palette_length : 1u << bits); ++i) {
            format.palette.push_back(PixelFormat::of_depth(24).color(reader.number(4)));
        }
    } else if (method == bit_fields) {
        format.masks = {reader.number(4), reader.number(4), reader.number(4),
                        header_length >= 56 ? reader.number(4) : 0};
    }

    const Size size = checked_image_size(width, std::abs(height));
    const std::size_t row_length = (size.width * bits + 31uz) / 32 * 4;
    reader = ByteReader(bytes, "BMP");
    reader.take(pixels_offset);
    reader.require(row_length * size.height);
    Image image(size);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        ByteReader row(reader.take(row_length), "BMP");
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const auto index = [&] {
                return row.rest()[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1u << bits) - 1);
            };
            image.at(x, y) = format.color(indexed ? index() : row.number((bits + 7) / 8));
        }
    }
    return finish(std::move(image), height > 0, false);
}

}  // namespace lambent
