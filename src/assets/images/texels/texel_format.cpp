#include "assets/images/texels/texel_format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/parallel.h"

namespace lambent {
namespace {

void unpack_channel(const TexelFormat& format, int channel, const std::uint8_t* bytes, std::span<Rgba8> row) {
    const std::uint64_t mask = format.masks[channel];
    if (mask == 0) return;
    if (const int shift = std::countr_zero(mask); shift % 8 == 0 && mask >> shift == 0xFF) {
        for (std::size_t x = 0; x < row.size(); ++x) row[x][channel] = bytes[x * format.bytes + shift / 8];
        return;
    }
    for (Rgba8& pixel : row) {
        std::uint32_t value = 0;
        for (std::uint32_t i = 0; i < format.bytes; ++i) value |= std::uint32_t{*bytes++} << 8 * i;
        pixel[channel] = ((value & mask) * 255 + mask / 2) / mask;
    }
}

std::uint8_t normal_z(Rgba8 pixel) {
    const Vec2 xy = Vec2(pixel) / 127.5f - 1.0f;
    const float z = std::sqrt(std::max(1 - dot(xy, xy), 0.0f));
    return static_cast<std::uint8_t>(z * 127.5f + 128);
}

}  // namespace

std::uint64_t TexelFormat::length_of(Size size) const {
    return (decode_block ? size_in_blocks(size) : size).area() * bytes;
}

void for_each_row(Image& image, const std::function<void(std::span<Rgba8>, std::size_t)>& work) {
    parallel_for(image.size.height, [&](std::size_t y) { work({&image.at(0, y), image.size.width}, y); });
}

Image image_of_blocks(Size size, const std::function<BlockTexels(std::size_t)>& block_at) {
    Image image(size);
    const Size blocks = size_in_blocks(size);
    parallel_for(blocks.height, [&](std::size_t row) {
        const std::size_t height = std::min(4uz, size.height - 4 * row);
        for (std::size_t column = 0; column < blocks.width; ++column) {
            const BlockTexels texels = block_at(row * blocks.width + column);
            const std::size_t width = std::min(4uz, size.width - 4 * column);
            for (std::size_t y = 0; y < height; ++y) {
                Rgba8* const out = &image.at(4 * column, 4 * row + y);
                // A copy of a constant length is one instruction.
                if (width == 4) {
                    std::memcpy(out, &texels[4 * y], 4 * sizeof(Rgba8));
                } else {
                    std::copy_n(&texels[4 * y], width, out);
                }
            }
        }
    });
    return image;
}

Image decode_texels(const TexelFormat& format, Size size, ByteSpan bytes) {
    if (format.decode_block) {
        return image_of_blocks(size, [&](std::size_t index) {
            BlockTexels texels = format.decode_block(&bytes[index * format.bytes]);
            if (format.channels == 3) {
                for (Rgba8& texel : texels) texel.a = 255;
            }
            return texels;
        });
    }
    Image image(size, Rgba8(0, 0, 0, 255));
    for_each_row(image, [&](std::span<Rgba8> row, std::size_t y) {
        for (int channel = 0; channel < 4; ++channel)
            unpack_channel(format, channel, &bytes[y * size.width * format.bytes], row);
    });
    return image;
}

void fill_missing_channels(Image& image, int channels, bool is_compressed) {
    if (channels == 1) {
        for (Rgba8& pixel : image.pixels) pixel.g = pixel.b = pixel.r;
    } else if (channels == 2 && is_compressed) {
        for_each_row(image, [](std::span<Rgba8> row, std::size_t) {
            for (Rgba8& pixel : row) pixel.b = normal_z(pixel);
        });
    }
}

}  // namespace lambent
