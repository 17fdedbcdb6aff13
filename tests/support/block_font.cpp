#include "support/block_font.h"

#include <map>

#include "assets/text/font.h"

namespace lambent::test {
namespace {

// Big-endian, in 16 bits each.
Bytes words(std::initializer_list<std::size_t> values) {
    Bytes bytes;
    for (const std::size_t value : values) bytes.append_range(Bytes{std::uint8_t(value >> 8), std::uint8_t(value)});
    return bytes;
}

}  // namespace

Bytes block_font_file(char32_t first, char32_t last) {
    constexpr std::size_t minus = 1 << 16;
    // One contour of four points on the curve: its box, its last point, no program, the flags, then steps in x and y.
    const Bytes block = words({1, 0, 0, 512, 512, 3, 0, 0x0101, 0x0101, 0, 0, 512, 0, 0, 512, 0, minus - 512, 0});
    const std::map<std::string, Bytes> tables{
        // Format 13 maps a range of characters to one glyph.
        {"cmap", words({0, 1, 3, 10, 0, 12, 13, 0, 0, 28, 0, 0, 0, 1, first >> 16u, first, last >> 16u, last, 0, 1})},
        {"glyf", block},
        {"head",
         words({1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1024, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 512, 512, 0, 8, 2, 0, 0})},
        {"hhea", words({1, 0, 768, minus - 256, 0, 768, 0, 0, 512, 1, 0, 0, 0, 0, 0, 0, 0, 2})},
        {"hmtx", words({768, 0, 768, 0})},
        {"loca", words({0, 0, block.size() / 2})},
        {"maxp", words({1, 0, 2, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0})}};
    Bytes file = words({1, 0, tables.size(), 64, 2, 48});
    Bytes contents;
    for (const auto& [tag, table] : tables) {
        file.append_range(bytes_of(tag));
        file.append_range(words({0, 0, 0, 12 + 16 * tables.size() + contents.size(), 0, table.size()}));
        contents.append_range(table);
        contents.resize((contents.size() + 3) / 4 * 4);
    }
    file.append_range(contents);
    return file;
}

Asset<Font> block_font(char32_t first, char32_t last) {
    return {std::make_shared<const Font>(block_font_file(first, last))};
}

}  // namespace lambent::test
