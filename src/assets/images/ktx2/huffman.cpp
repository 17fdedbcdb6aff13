#include "assets/images/ktx2/huffman.h"

#include <algorithm>
#include <array>

#include "core/text.h"

namespace lambent::ktx2 {
namespace {

constexpr std::uint32_t longest_code = 16;

std::uint32_t reverse_bits(std::uint32_t code, int length) {
    std::uint32_t reversed = 0;
    for (int i = 0; i < length; ++i, code >>= 1) reversed = reversed << 1 | (code & 1);
    return reversed;
}

}  // namespace

std::uint64_t BitStream::take_chunked(int chunk_bits) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 32; shift += chunk_bits) {
        number |= std::uint64_t{take(chunk_bits)} << shift;
        if (!take(1)) return number;
    }
    refuse("has a run length of more than 32 bits");
}

void BitStream::refuse(std::string_view fault) const {
    fail("the KTX2 file's {} {}", name_, fault);
}

HuffmanCode::HuffmanCode(BitStream& stream) : HuffmanCode(read_lengths(stream), stream) {}

// Codes are given out by length and then by symbol, as in RFC 1951, section 3.2.2.
HuffmanCode::HuffmanCode(ByteSpan lengths, const BitStream& source)
    : entries_(1uz << (lengths.empty() ? 0 : std::ranges::max(lengths))) {
    std::array<std::uint32_t, longest_code + 1> counts{};
    for (const std::uint8_t length : lengths) ++counts[length];
    std::array<std::uint32_t, longest_code + 1> next{};
    for (std::uint32_t length = 2; length <= longest_code; ++length)
        next[length] = (next[length - 1] + counts[length - 1]) << 1;

    for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
        const std::uint8_t length = lengths[symbol];
        if (length == 0) continue;
        const std::uint32_t code = next[length]++;
        if (code >> length) source.refuse("has a Huffman table with more codes than their lengths allow");
        for (std::size_t i = reverse_bits(code, length); i < entries_.size(); i += 1uz << length)
            entries_[i] = {static_cast<std::uint16_t>(symbol), length};
    }
}

Bytes HuffmanCode::read_lengths(BitStream& stream) {
    const std::size_t count = stream.take(14);
    if (count == 0) return {};
    static constexpr std::array order{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
    const std::size_t listed = stream.take(5);
    if (listed > order.size()) stream.refuse("has a Huffman table with more than 21 kinds of code length");
    std::array<std::uint8_t, order.size()> inner_lengths{};
    for (const int symbol : std::span(order).first(listed)) inner_lengths[symbol] = stream.take(3);
    const HuffmanCode inner(inner_lengths, stream);

    // The symbols after the plain lengths.
    struct Run {
        bool repeats_last;  // else it is of zeros
        int shortest;
        int extra_bits;
    };
    static constexpr Run runs[] = {{false, 3, 3}, {false, 11, 7}, {true, 3, 2}, {true, 7, 7}};
    Bytes lengths;
    while (lengths.size() < count) {
        const std::uint32_t symbol = inner.decode(stream);
        if (symbol <= longest_code) {
            lengths.push_back(symbol);
            continue;
        }
        const Run& run = runs[symbol - longest_code - 1];
        if (run.repeats_last && lengths.empty()) stream.refuse("has a Huffman table that starts with a repeat");
        const std::uint8_t length = run.repeats_last ? lengths.back() : 0;
        lengths.resize(lengths.size() + run.shortest + stream.take(run.extra_bits), length);
    }
    if (lengths.size() > count) stream.refuse("has a Huffman table with more lengths than symbols");
    return lengths;
}

}  // namespace lambent::ktx2
