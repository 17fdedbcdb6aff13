// Textures as a GPU stores them, which is how DDS and KTX2 files hold them.
#pragma once

#include <functional>

#include "assets/images/texels/blocks.h"
#include "core/files.h"

namespace lambent {

// Either blocks of 4x4 texels, or single texels with a bit field for each channel. Rows have no padding.
struct TexelFormat {
    std::uint32_t bytes = 0;  // of a block, or 1 to 4 of a texel
    BlockTexels (*decode_block)(const std::uint8_t*) = nullptr;
    std::array<std::uint32_t, 4> masks{};  // a channel with none is 0, and alpha with none is 255
    int channels = 4;                      // how many are stored, from red on; 3 is opaque whatever the blocks say

    std::uint64_t length_of(Size size) const;
};

namespace texel_formats {

inline constexpr TexelFormat r8{.bytes = 1, .masks = {0xFF}, .channels = 1};
inline constexpr TexelFormat rg8{.bytes = 2, .masks = {0xFF, 0xFF00}, .channels = 2};
inline constexpr TexelFormat rgb8{.bytes = 3, .masks = {0xFF, 0xFF00, 0xFF0000}};
inline constexpr TexelFormat bgr8{.bytes = 3, .masks = {0xFF0000, 0xFF00, 0xFF}};
inline constexpr TexelFormat rgba8{.bytes = 4, .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
inline constexpr TexelFormat bgra8{.bytes = 4, .masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
inline constexpr TexelFormat bc1{.bytes = 8, .decode_block = decode_bc1};
inline constexpr TexelFormat opaque_bc1{.bytes = 8, .decode_block = decode_bc1, .channels = 3};
inline constexpr TexelFormat bc2{.bytes = 16, .decode_block = decode_bc2};
inline constexpr TexelFormat bc3{.bytes = 16, .decode_block = decode_bc3};
inline constexpr TexelFormat bc4{.bytes = 8, .decode_block = decode_bc4, .channels = 1};
inline constexpr TexelFormat signed_bc4{.bytes = 8, .decode_block = decode_signed_bc4, .channels = 1};
inline constexpr TexelFormat bc5{.bytes = 16, .decode_block = decode_bc5, .channels = 2};
inline constexpr TexelFormat signed_bc5{.bytes = 16, .decode_block = decode_signed_bc5, .channels = 2};
inline constexpr TexelFormat bc7{.bytes = 16, .decode_block = decode_bc7};
inline constexpr TexelFormat uastc{.bytes = 16, .decode_block = decode_uastc};
inline constexpr TexelFormat opaque_uastc{.bytes = 16, .decode_block = decode_uastc, .channels = 3};

}  // namespace texel_formats

inline Size size_in_blocks(Size size) {
    return {(size.width + 3) / 4, (size.height + 3) / 4};
}

// Asks for each block by its index in raster order, on all cores, and crops those at the edges.
Image image_of_blocks(Size size, const std::function<BlockTexels(std::size_t)>& block_at);

// There are at least format.length_of(size) bytes.
Image decode_texels(const TexelFormat& format, Size size, ByteSpan bytes);

// Makes an image of one channel grey, so that a material may read it from any. Two compressed channels are taken for
// the X and Y of a normal map, and Z is rebuilt into blue.
void fill_missing_channels(Image& image, int channels, bool is_compressed);

// Gives the work each row and its index, on all cores.
void for_each_row(Image& image, const std::function<void(std::span<Rgba8>, std::size_t)>& work);

}  // namespace lambent
