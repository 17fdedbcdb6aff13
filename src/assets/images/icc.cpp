// A display profile of version 2.1, by ICC.1:2001-04. All its numbers are big-endian.
#include "assets/images/icc.h"

#include <cmath>

#include "core/math.h"

namespace lambent {
namespace {

std::string word(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string fixed_point(const DVec3& xyz) {
    return word(std::lround(65536.0 * xyz.x)) + word(std::lround(65536.0 * xyz.y)) + word(std::lround(65536.0 * xyz.z));
}

std::string zeros(std::size_t count) {
    return std::string(count, '\0');  // NOLINT(modernize-return-braced-init-list): that would be two letters
}

std::string half_word(std::size_t value) {
    return word(value).substr(2);
}

// A power, or else a table, which is all that this version has for sRGB's two pieces.
std::string curve_of(Encoding encoding) {
    if (encoding == Encoding::gamma22) return "curv" + word(0) + word(1) + half_word(std::lround(2.2 * 256.0));
    constexpr int entries = 256;
    std::string curve = "curv" + word(0) + word(entries);
    for (int i = 0; i < entries; ++i)
        curve += half_word(std::lround(65535.0f * linear_from_srgb(static_cast<float>(i) / (entries - 1))));
    return curve;
}

}  // namespace

Bytes icc_profile(Encoding encoding) {
    constexpr DVec3 d50{0.9642, 1.0, 0.8249};
    const auto xyz = [](const DVec3& value) { return "XYZ " + word(0) + fixed_point(value); };
    const std::string name = (encoding == Encoding::gamma22 ? "Rec. 709 primaries, gamma 2.2" : "sRGB") + zeros(1);
    const std::string curve = curve_of(encoding);
    // The primaries are adapted to D50, as the format wants them.
    const std::pair<std::string, std::string> tags[] = {
        {"desc", "desc" + word(0) + word(name.size()) + name + zeros(78)},
        {"cprt", "text" + word(0) + "No copyright" + zeros(1)},
        {"wtpt", xyz(d50)},
        {"rXYZ", xyz({0.43607, 0.22249, 0.01392})},
        {"gXYZ", xyz({0.38515, 0.71687, 0.09708})},
        {"bXYZ", xyz({0.14307, 0.06061, 0.71410})},
        {"rTRC", curve},
        {"gTRC", curve},
        {"bTRC", curve}};

    constexpr std::size_t header_bytes = 128;
    const std::size_t first = header_bytes + 4 + 12 * std::size(tags);
    std::string table = word(std::size(tags));
    std::string data;
    for (const auto& [signature, contents] : tags) {
        if (!data.contains(contents)) data += contents + zeros(-contents.size() % 4);  // the curves are stored once
        table += signature + word(first + data.find(contents)) + word(contents.size());
    }
    const std::string date = word(2026 << 16 | 1) + word(1 << 16) + word(0);
    std::string header = word(first + data.size()) + word(0) + word(0x02100000) + "mntrRGB XYZ " + date + "acsp" +
                         zeros(28) + fixed_point(d50);
    header.resize(header_bytes);
    return {std::from_range, header + table + data};
}

}  // namespace lambent
