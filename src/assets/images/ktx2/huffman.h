// The entropy coding of BasisLZ: canonical Huffman codes and raw fields, from each byte's lowest bit.
#pragma once

#include <bit>
#include <cstring>

#include "core/files.h"

namespace lambent::ktx2 {

class BitStream {
public:
    // The name is for errors.
    BitStream(ByteSpan bytes, std::string_view name) : bytes_(bytes), name_(name) {}

    // At least the next 25 bits, with zeros past the end.
    std::uint32_t peek() const {
        static_assert(std::endian::native == std::endian::little);
        const ByteSpan rest = bytes_.subspan(position_ / 8);
        std::uint32_t word = 0;
        if (rest.size() >= sizeof(word)) {
            std::memcpy(&word, rest.data(), sizeof(word));
        } else {
            for (std::size_t i = 0; i < rest.size(); ++i) word |= std::uint32_t{rest[i]} << 8 * i;
        }
        return word >> position_ % 8;
    }
    void skip(int count) {
        position_ += count;
        if (position_ > 8 * bytes_.size()) refuse("is truncated");
    }
    std::uint32_t take(int count) {
        const std::uint32_t field = peek() & ((1u << count) - 1);
        skip(count);
        return field;
    }
    // A number in chunks of that many bits, lowest first. A bit after each says whether another follows.
    std::uint64_t take_chunked(int chunk_bits);

    [[noreturn]] void refuse(std::string_view fault) const;

private:
    ByteSpan bytes_;
    std::string_view name_;
    std::size_t position_ = 0;  // in bits
};

class HuffmanCode {
public:
    // Reads the lengths of the codes, which are themselves coded.
    explicit HuffmanCode(BitStream& stream);

    std::uint32_t decode(BitStream& stream) const {
        const Entry entry = entries_[stream.peek() & (entries_.size() - 1)];
        if (entry.length == 0) stream.refuse("has a code that is not in its Huffman table");
        stream.skip(entry.length);
        return entry.symbol;
    }

private:
    struct Entry {
        std::uint16_t symbol = 0;
        std::uint8_t length = 0;
    };

    HuffmanCode(ByteSpan lengths, const BitStream& source);
    static Bytes read_lengths(BitStream& stream);

    std::vector<Entry> entries_;  // by as many of the next bits as the longest code has
};

}  // namespace lambent::ktx2
