// Each block is two indices, into a codebook of endpoints and one of selectors. A slice is a coded grid of those.
#include "assets/images/ktx2/etc1s.h"

#include <utility>

#include "assets/images/ktx2/huffman.h"
#include "assets/images/texels/block_fields.h"
#include "assets/images/texels/texel_format.h"
#include "core/byte_reader.h"
#include "core/parallel.h"

namespace lambent::ktx2 {
namespace {

using Palette = std::array<Rgba8, 4>;  // the colours of an endpoint, from the darkest
using Selectors = std::uint32_t;       // for each texel, 2 bits that choose from the palette

struct Block {
    std::uint16_t endpoint;
    std::uint16_t selectors;
};

Palette palette_of(glm::uvec3 color_555, std::uint32_t intensity) {
    // ETC1's modifiers, small and large.
    static constexpr int modifiers[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                            {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    const glm::ivec3 base(replicate_bits(color_555.r, 5), replicate_bits(color_555.g, 5),
                          replicate_bits(color_555.b, 5));
    const auto plus = [&](int modifier) { return Rgba8(clamp(base + modifier, 0, 255), 255); };
    const auto [small, large] = modifiers[intensity];
    return {plus(-large), plus(-small), plus(small), plus(large)};
}

// Each value is a difference from the one before, whose size chooses the code.
std::vector<Palette> read_endpoints(ByteSpan bytes, std::size_t count) {
    BitStream stream(bytes, "endpoint codebook");
    const HuffmanCode after_dark(stream);
    const HuffmanCode after_middling(stream);
    const HuffmanCode after_bright(stream);
    const HuffmanCode intensity_code(stream);
    const bool is_grey = stream.take(1);
    glm::uvec3 color(16);
    std::uint32_t intensity = 0;
    std::vector<Palette> palettes;
    while (palettes.size() < count) {
        intensity = (intensity + intensity_code.decode(stream)) % 8;
        for (int channel = 0; channel < (is_grey ? 1 : 3); ++channel) {
            std::uint32_t& value = color[channel];
            value = (value + (value < 10   ? after_dark
                              : value < 22 ? after_middling
                                           : after_bright)
                                 .decode(stream)) %
                    32;
        }
        palettes.push_back(palette_of(is_grey ? glm::uvec3(color.r) : color, intensity));
    }
    return palettes;
}

std::vector<Selectors> read_selectors(ByteSpan bytes, std::size_t count) {
    BitStream stream(bytes, "selector codebook");
    if (stream.take(2) != 0) stream.refuse("refers to a global codebook, which KTX2 does not allow");
    std::optional<HuffmanCode> difference_code;
    if (const bool is_raw = stream.take(1); !is_raw) difference_code.emplace(stream);
    std::vector<Selectors> codebook;
    while (codebook.size() < count) {
        const bool is_difference = difference_code && !codebook.empty();
        Selectors selectors = is_difference ? codebook.back() : 0;
        for (int row = 0; row < 4; ++row)
            selectors ^= (is_difference ? difference_code->decode(stream) & 0xFF : stream.take(8)) << 8 * row;
        codebook.push_back(selectors);
    }
    return codebook;
}

// In the order in which they are stored.
struct SliceCodes {
    explicit SliceCodes(BitStream stream)
        : predictions(stream),
          endpoint_step(stream),
          selector(stream),
          selector_run(stream),
          history_length(stream.take(13)) {}

    HuffmanCode predictions;
    HuffmanCode endpoint_step;
    HuffmanCode selector;
    HuffmanCode selector_run;
    std::size_t history_length;
};

// The endpoint index of each block in turn: a neighbour's, or a step from the last.
class EndpointIndices {
public:
    EndpointIndices(const SliceCodes& codes, std::size_t count, std::size_t width)
        : codes_(codes), count_(count), width_(width), groups_((width + 1) / 2) {}

    // `earlier` has the blocks before this one.
    std::uint16_t next(BitStream& stream, std::size_t x, std::size_t y, std::span<const Block> earlier) {
        if (x % 2 == 0 && y % 2 == 0) groups_[x / 2] = next_group(stream);
        const auto back = [&](std::size_t distance, bool exists) {
            if (!exists) stream.refuse("predicts a block from outside the image");
            return earlier[earlier.size() - distance].endpoint;
        };
        switch (groups_[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3) {
            case 0: return back(1, x > 0);
            case 1: return back(width_, y > 0);
            case 2: return back(width_ + 1, x > 0 && y > 0);
            default: break;
        }
        std::size_t index = (earlier.empty() ? 0 : earlier.back().endpoint) + codes_.endpoint_step.decode(stream);
        if (index >= count_) index -= count_;
        if (index >= count_) stream.refuse("refers past the end of the endpoint codebook");
        return index;
    }

private:
    // One symbol has the 2-bit predictions of 2x2 blocks, or starts a run of the last such.
    std::uint8_t next_group(BitStream& stream) {
        constexpr std::uint32_t run_symbol = 256;
        if (run_ == 0) {
            const std::uint32_t symbol = codes_.predictions.decode(stream);
            if (symbol > run_symbol) stream.refuse("has an endpoint prediction that does not exist");
            if (symbol < run_symbol) return last_group_ = symbol;
            run_ = stream.take_chunked(4) + 3;
        }
        --run_;
        return last_group_;
    }

    const SliceCodes& codes_;
    std::size_t count_;
    std::size_t width_;
    Bytes groups_;  // of the current two rows
    std::uint8_t last_group_ = 0;
    std::uint64_t run_ = 0;
};

// The selector index of each block in turn: a new one, or one from a history in roughly move-to-front order.
class SelectorIndices {
public:
    SelectorIndices(const SliceCodes& codes, std::size_t count)
        : codes_(codes), count_(count), history_(codes.history_length), next_slot_(history_.size() / 2) {}

    std::uint16_t next(BitStream& stream) {
        if (run_ == 0) {
            const std::uint32_t symbol = codes_.selector.decode(stream);
            if (symbol < count_) return remember(symbol);
            if (symbol != count_ + history_.size()) return recall(stream, symbol - count_);
            constexpr std::uint32_t long_run = 63;
            const std::uint32_t run = codes_.selector_run.decode(stream);
            run_ = (run == long_run ? stream.take_chunked(7) : run) + 3;
        }
        --run_;
        return recall(stream, 0);
    }

private:
    // New entries cycle through the back half, and each use moves one halfway to the front.
    std::uint16_t remember(std::uint16_t index) {
        if (history_.empty()) return index;
        history_[next_slot_] = index;
        if (++next_slot_ == history_.size()) next_slot_ /= 2;
        return index;
    }
    std::uint16_t recall(const BitStream& stream, std::size_t slot) {
        if (slot >= history_.size()) stream.refuse("refers past the end of the selector history");
        std::swap(history_[slot], history_[slot / 2]);
        return history_[slot / 2];
    }

    const SliceCodes& codes_;
    std::size_t count_;
    std::vector<std::uint16_t> history_;
    std::size_t next_slot_;
    std::uint64_t run_ = 0;
};

struct Codebooks {
    std::vector<Palette> palettes;
    std::vector<Selectors> selectors;
};

std::vector<Block> read_slice(BitStream stream, Size size, const SliceCodes& codes, const Codebooks& codebooks) {
    EndpointIndices endpoints(codes, codebooks.palettes.size(), size.width);
    SelectorIndices selectors(codes, codebooks.selectors.size());
    // With runs, a few bytes can rightly fill any size. So memory is taken only as the slice proves to have blocks.
    std::vector<Block> blocks;
    for (std::size_t y = 0; y < size.height; ++y) {
        for (std::size_t x = 0; x < size.width; ++x)
            blocks.push_back({endpoints.next(stream, x, y, blocks), selectors.next(stream)});
    }
    return blocks;
}

// One or two, from an image's entry in the global data.
std::vector<ByteSpan> find_slices(ByteSpan entry, const Container& container) {
    ByteReader reader(entry.subspan(4), "KTX2");  // after the flags, which matter only to the later frames of a video
    std::vector<ByteSpan> slices;
    while (slices.size() < std::min(container.descriptor.channel_ids.size(), 2uz)) {
        const std::size_t offset = reader.number(4);
        const std::size_t length = reader.number(4);
        if (length == 0) fail("the KTX2 file lacks an ETC1S slice that its data format descriptor lists");
        if (offset + length > container.top_level.size())
            fail("an ETC1S slice runs past the end of its KTX2 mip level");
        slices.push_back(container.top_level.subspan(offset, length));
    }
    return slices;
}

}  // namespace

Image decode_etc1s(const Container& container) {
    constexpr std::size_t header_length = 20;
    constexpr std::size_t entry_length = 20;
    if (container.global_data.size() < header_length) fail("the KTX2 file's BasisLZ data is too short for its header");
    ByteReader reader(container.global_data, "KTX2");
    const std::size_t endpoint_count = reader.number(2);
    const std::size_t selector_count = reader.number(2);
    const std::size_t endpoints_length = reader.number(4);
    const std::size_t selectors_length = reader.number(4);
    const std::size_t codes_length = reader.number(4);
    reader.take(4);  // the length of extended data, which ETC1S does not use
    if (container.all_images * entry_length + endpoints_length + selectors_length + codes_length > reader.rest().size())
        fail("the KTX2 file's BasisLZ data is too short for the parts that it lists");
    if (endpoint_count == 0 || selector_count == 0) fail("the KTX2 file has an empty ETC1S codebook");
    const std::vector<ByteSpan> slices = find_slices(reader.take(container.all_images * entry_length), container);
    const Codebooks codebooks{read_endpoints(reader.take(endpoints_length), endpoint_count),
                              read_selectors(reader.take(selectors_length), selector_count)};
    const SliceCodes codes({reader.take(codes_length), "set of ETC1S slice tables"});

    std::array<std::vector<Block>, 2> blocks;
    parallel_for(slices.size(), [&](std::size_t i) {
        blocks[i] = read_slice({slices[i], "ETC1S slice"}, size_in_blocks(container.size), codes, codebooks);
    });
    return image_of_blocks(container.size, [&](std::size_t index) {
        const auto for_each_texel = [&](Block block, auto use) {
            const Palette& palette = codebooks.palettes[block.endpoint];
            const Selectors selectors = codebooks.selectors[block.selectors];
#pragma GCC unroll 16
            for (int i = 0; i < 16; ++i) use(i, palette[selectors >> 2 * i & 3]);
        };
        BlockTexels texels;
        for_each_texel(blocks[0][index], [&](int i, Rgba8 color) { texels[i] = color; });
        // The slices share endpoints, so the second may be not quite grey. Basis Universal takes its green.
        if (slices.size() == 2) for_each_texel(blocks[1][index], [&](int i, Rgba8 color) { texels[i].a = color.g; });
        return texels;
    });
}

}  // namespace lambent::ktx2
