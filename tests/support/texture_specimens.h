// Writing KTX2, DDS and TIFF files.
#pragma once

#include <array>
#include <map>

#include "core/files.h"
#include "lambent/math.h"

namespace lambent::test {

// Packs fields from each byte's lowest bit.
struct BitWriter {
    BitWriter& put(std::uint64_t field, int count);
    // Padded with zeros.
    Bytes block(std::size_t length = 16) const;

    Bytes bytes;
    std::size_t position = 0;
};

Bytes random_bytes(std::size_t count, unsigned seed = 1);

struct Ktx2 {
    Bytes file() const;

    std::uint32_t vk_format = 0;
    Size size{4, 4};
    std::uint32_t layers = 0;
    std::uint32_t faces = 1;
    std::uint32_t supercompression = 0;  // 2 and 3 are applied to the levels here
    std::uint8_t color_model = 1;
    bool is_premultiplied = false;
    Bytes channel_ids{0};
    std::map<std::string, std::string> metadata;
    Bytes global_data;
    std::vector<Bytes> levels;  // from the largest
};

Ktx2 uastc_texture(const Bytes& blocks, std::uint8_t layout = 3);

// Every Huffman code of the ETC1S textures gives this many bits to each symbol. Returns the symbol's code.
inline constexpr int etc1s_code_bits = 9;
std::uint32_t etc1s_code(std::uint32_t symbol);

struct Etc1s {
    Ktx2 texture() const;

    Size size{4, 4};
    std::vector<std::array<std::uint32_t, 4>> endpoints;  // R, G and B of 5 bits, and the intensity table
    bool is_grey = false;
    std::vector<std::uint32_t> selectors;
    bool has_raw_selectors = false;
    std::uint32_t history_length = 4;
    std::vector<Bytes> slices;
};

// A slice that has only Huffman symbols.
Bytes etc1s_slice(std::initializer_list<std::uint32_t> symbols);

struct Dds {
    Bytes file() const;

    Size size{4, 4};
    std::uint32_t levels = 1;
    std::string four_cc;
    std::uint32_t pixel_flags = 0x4;
    std::uint32_t bits = 0;
    std::array<std::uint32_t, 4> masks{};
    std::uint32_t caps2 = 0;
    std::uint32_t dxgi_format = 0;  // these three follow a four_cc of DX10
    std::uint32_t layers = 1;
    std::uint32_t alpha_mode = 0;
    Bytes data;
};

// Small sound files of each kind, for fuzzing to start from.
std::vector<Bytes> ktx2_files();
std::vector<Bytes> dds_files();
// Of 2x2 RGBA pixels whose bytes count from 1: one plain, and one in PackBits.
std::vector<Bytes> tiff_files();

}  // namespace lambent::test
