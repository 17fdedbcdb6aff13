#include "support/texture_specimens.h"

#include <zlib.h>

#include <algorithm>
#include <random>
#include <ranges>

namespace lambent::test {
namespace {

void put(Bytes& bytes, int length, std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers) {
        for (int i = 0; i < length; ++i) bytes.push_back(number >> 8 * i);
    }
}

Bytes supercompress(const Bytes& level, std::uint32_t scheme) {
    Bytes packed;
    if (scheme == 2) {
        // A Zstandard frame of one raw block (RFC 8878).
        packed = {0x28, 0xB5, 0x2F, 0xFD, 0xA0};
        put(packed, 4, {level.size()});
        put(packed, 3, {level.size() << 3 | 1});
        packed.append_range(level);
    } else if (scheme == 3) {
        uLongf length = compressBound(level.size());
        packed.resize(length);
        compress(packed.data(), &length, level.data(), level.size());
        packed.resize(length);
    } else {
        packed = level;
    }
    return packed;
}

// 512 symbols of 9 bits: one length, and then runs of it. Their own code is 0 for the length and 1 for a long run.
void put_huffman_table(BitWriter& bits) {
    bits.put(1 << etc1s_code_bits, 14).put(8, 5);
    for (const int symbol : {17, 18, 19, 20, 0, 8, 7, 9}) bits.put(symbol == 20 || symbol == etc1s_code_bits, 3);
    bits.put(0, 1);
    for (const int run : {134, 134, 134, 109}) bits.put(1, 1).put(run - 7, 7);
}

Bytes endpoint_codebook(const Etc1s& etc1s) {
    BitWriter bits;
    for (int i = 0; i < 4; ++i) put_huffman_table(bits);
    bits.put(etc1s.is_grey, 1);
    std::array<std::uint32_t, 4> last{16, 16, 16, 0};
    for (const auto& endpoint : etc1s.endpoints) {
        bits.put(etc1s_code((endpoint[3] - last[3]) % 8), etc1s_code_bits);
        for (int i = 0; i < (etc1s.is_grey ? 1 : 3); ++i)
            bits.put(etc1s_code((endpoint[i] - last[i]) % 32), etc1s_code_bits);
        last = endpoint;
    }
    return bits.bytes;
}

Bytes selector_codebook(const Etc1s& etc1s) {
    BitWriter bits;
    bits.put(0, 2).put(etc1s.has_raw_selectors, 1);
    if (!etc1s.has_raw_selectors) put_huffman_table(bits);
    for (std::size_t i = 0; i < etc1s.selectors.size(); ++i) {
        if (i == 0 || etc1s.has_raw_selectors) {
            bits.put(etc1s.selectors[i], 32);
            continue;
        }
        for (int row = 0; row < 4; ++row)
            bits.put(etc1s_code((etc1s.selectors[i] ^ etc1s.selectors[i - 1]) >> 8 * row & 0xFF), etc1s_code_bits);
    }
    return bits.bytes;
}

Bytes tiff_file(std::uint32_t compression, const Bytes& strip) {
    // Width, height, bits, compression, RGB, the strip's offset, samples, its rows, its length, and straight alpha.
    const std::map<std::uint32_t, std::size_t> tags{{256, 2}, {257, 2}, {258, 8}, {259, compression},  {262, 2},
                                                    {273, 8}, {277, 4}, {278, 2}, {279, strip.size()}, {338, 2}};
    Bytes file{'I', 'I', '*', 0};
    put(file, 4, {8 + strip.size()});
    file.append_range(strip);
    put(file, 2, {tags.size()});
    for (const auto& [tag, value] : tags) put(file, 2, {tag, 3, 1, 0, value, 0});
    put(file, 4, {0});
    return file;
}

}  // namespace

BitWriter& BitWriter::put(std::uint64_t field, int count) {
    for (int i = 0; i < count; ++i, ++position) {
        if (position % 8 == 0) bytes.push_back(0);
        bytes.back() |= (field >> i & 1) << position % 8;
    }
    return *this;
}

Bytes BitWriter::block(std::size_t length) const {
    Bytes padded = bytes;
    padded.resize(length);
    return padded;
}

Bytes random_bytes(std::size_t count, unsigned seed) {
    Bytes bytes(count);
    std::ranges::generate(bytes, std::mt19937(seed));
    return bytes;
}

Bytes Ktx2::file() const {
    const std::size_t block_length = 24 + 16 * channel_ids.size();
    Bytes descriptor;
    put(descriptor, 4, {4 + block_length, 0, 2 | block_length << 16});
    put(descriptor, 1, {color_model, 1, 1, is_premultiplied});
    put(descriptor, 4, {0, 0, 0});
    for (const std::uint64_t id : channel_ids) put(descriptor, 4, {id << 24, 0, 0, 0});
    Bytes entries;
    for (const auto& [key, value] : metadata) {
        put(entries, 4, {key.size() + value.size() + 2});
        for (const std::string* words : {&key, &value})
            entries.append_range(std::span(words->c_str(), words->size() + 1));
        entries.resize((entries.size() + 3) / 4 * 4);
    }

    Bytes head(std::from_range, std::string_view("\xABKTX 20\xBB\r\n\x1A\n"));
    put(head, 4, {vk_format, 1, size.width, size.height, 0, layers, faces, levels.size(), supercompression});
    Bytes body;
    const auto place = [&](const Bytes& part, int width) {
        put(head, width, {part.empty() ? 0 : 80 + 24 * levels.size() + body.size(), part.size()});
        body.append_range(part);
    };
    place(descriptor, 4);
    place(entries, 4);
    place(global_data, 8);
    for (const Bytes& level : levels) {
        place(supercompress(level, supercompression), 8);
        put(head, 8, {supercompression == 1 ? 0 : level.size()});
    }
    head.append_range(body);
    return head;
}

Ktx2 uastc_texture(const Bytes& blocks, std::uint8_t layout) {
    return {.size = {static_cast<std::uint32_t>(blocks.size() / 4), 4},
            .color_model = 166,
            .channel_ids = {layout},
            .levels = {blocks}};
}

std::uint32_t etc1s_code(std::uint32_t symbol) {
    std::uint32_t reversed = 0;
    for (int i = 0; i < etc1s_code_bits; ++i) reversed = reversed << 1 | (symbol >> i & 1);
    return reversed;
}

Bytes etc1s_slice(std::initializer_list<std::uint32_t> symbols) {
    BitWriter bits;
    for (const std::uint32_t symbol : symbols) bits.put(etc1s_code(symbol), etc1s_code_bits);
    return bits.bytes;
}

Ktx2 Etc1s::texture() const {
    BitWriter tables;
    for (int i = 0; i < 4; ++i) put_huffman_table(tables);
    tables.put(history_length, 13);
    const std::array parts{endpoint_codebook(*this), selector_codebook(*this), tables.bytes};
    const bool has_alpha = slices.size() == 2;
    Bytes data;
    put(data, 2, {endpoints.size(), selectors.size()});
    put(data, 4, {parts[0].size(), parts[1].size(), parts[2].size(), 0});
    put(data, 4, {0, 0, slices[0].size(), has_alpha ? slices[0].size() : 0, has_alpha ? slices[1].size() : 0});
    for (const Bytes& part : parts) data.append_range(part);
    return {.size = size,
            .supercompression = 1,
            .color_model = 163,
            .channel_ids = has_alpha ? Bytes{0, 15} : Bytes{0},
            .global_data = data,
            .levels = {Bytes(std::from_range, slices | std::views::join)}};
}

Bytes Dds::file() const {
    Bytes bytes{'D', 'D', 'S', ' '};
    put(bytes, 4, {124, 0x21007, size.height, size.width, 0, 0, levels});
    bytes.resize(76);
    put(bytes, 4, {32, pixel_flags});
    bytes.append_range(four_cc);
    bytes.resize(88);
    put(bytes, 4, {bits, masks[0], masks[1], masks[2], masks[3], 0x1000, caps2, 0, 0, 0});
    if (four_cc == "DX10") put(bytes, 4, {dxgi_format, 3, 0, layers, alpha_mode});
    bytes.append_range(data);
    return bytes;
}

std::vector<Bytes> ktx2_files() {
    const Bytes slice = etc1s_slice({0b10'01'00'11, 1, 0, 1, 4, 6, 0});
    const Etc1s etc1s{.size = {7, 6},
                      .endpoints = {{1, 2, 3, 4}, {30, 20, 10, 0}},
                      .selectors = {0x1B1B1B1B, 0xE4E4E4E4},
                      .slices = {slice, slice}};
    std::vector<Bytes> files{
        etc1s.texture().file(),
        Ktx2{.vk_format = 145, .size = {5, 3}, .levels = {random_bytes(32), random_bytes(16)}}.file(),
        Ktx2{.vk_format = 16,
             .size = {2, 2},
             .layers = 2,
             .supercompression = 3,
             .metadata = {{"KTXorientation", "lu"}, {"KTXswizzle", "rrrg"}},
             .levels = {random_bytes(16)}}
            .file()};
    for (const std::uint32_t scheme : {0, 2, 3}) {
        Ktx2 uastc = uastc_texture(random_bytes(128, scheme));
        uastc.supercompression = scheme;
        files.push_back(uastc.file());
    }
    return files;
}

std::vector<Bytes> dds_files() {
    return {Dds{.size = {5, 3}, .levels = 3, .four_cc = "DXT1", .data = random_bytes(32)}.file(),
            Dds{.four_cc = "DXT5", .caps2 = 0xFE00, .data = random_bytes(96)}.file(),
            Dds{.four_cc = "BC5S", .data = random_bytes(16)}.file(),
            Dds{.size = {8, 8}, .four_cc = "DX10", .dxgi_format = 98, .layers = 2, .data = random_bytes(128)}.file(),
            Dds{.size = {3, 2},
                .pixel_flags = 0x41,
                .bits = 16,
                .masks = {0xF00, 0xF0, 0xF, 0xF000},
                .data = random_bytes(12)}
                .file()};
}

std::vector<Bytes> tiff_files() {
    return {tiff_file(1, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}),
            tiff_file(32773, {7, 1, 2, 3, 4, 5, 6, 7, 8, 7, 9, 10, 11, 12, 13, 14, 15, 16})};
}

}  // namespace lambent::test
