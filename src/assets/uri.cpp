#include "assets/uri.h"

#include <array>
#include <charconv>

#include "core/text.h"

namespace lambent {

Bytes decode_base64(std::string_view digits) {
    static constexpr auto values = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::int8_t, 256> table{};
        table.fill(-1);
        for (std::size_t i = 0; i < alphabet.size(); ++i)
            table[static_cast<unsigned char>(alphabet[i])] = static_cast<std::int8_t>(i);
        return table;
    }();
    Bytes bytes;
    bytes.reserve(digits.size() * 3 / 4);
    std::uint32_t bits = 0;
    int count = 0;
    for (const unsigned char digit : digits) {
        if (digit == '=') count = 0;
        if (digit == '=' || digit <= ' ') continue;
        if (values[digit] < 0) fail("its embedded data is not valid base64");
        bits = bits << 6 | values[digit];
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes.push_back(static_cast<std::uint8_t>(bits >> count));
    }
    return bytes;
}

std::string decode_percents(std::string_view uri) {
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                            std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
        decoded += escape ? static_cast<char>(byte) : uri[i];
        if (escape) i += 2;
    }
    return decoded;
}

Bytes decode_data_uri(std::string_view uri) {
    const std::string_view data = uri.substr(uri.find(',') + 1);
    if (uri.substr(0, uri.find(',')).ends_with(";base64")) return decode_base64(data);
    return {std::from_range, decode_percents(data)};
}

}  // namespace lambent
