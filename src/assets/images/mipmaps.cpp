#include "assets/images/mipmaps.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/math.h"

namespace lambent {
namespace {

// Between bytes and linear light in 14 bits, which still tells the darkest sRGB steps apart.
struct Transfer {
    static constexpr std::uint32_t white = (1 << 14) - 1;

    explicit Transfer(bool is_srgb) {
        for (std::uint32_t byte = 0; byte < linear.size(); ++byte) {
            const float value = static_cast<float>(byte) / 255.0f;
            linear[byte] = std::lround((is_srgb ? linear_from_srgb(value) : value) * white);
        }
        for (std::uint32_t light = 0; light <= white; ++light) {
            const float value = static_cast<float>(light) / white;
            encoded[light] = std::lround((is_srgb ? srgb_from_linear(value) : value) * 255.0f);
        }
    }

    std::array<std::uint16_t, 256> linear{};
    std::array<std::uint8_t, white + 1> encoded{};
};

// The source texels under one of half as many, with weights that sum to 256. An odd length takes three, so that none
// is dropped and the picture does not drift.
struct Footprint {
    Footprint(std::uint32_t index, std::uint32_t length) : first(2 * index), count(length == 1 ? 1 : 2 + length % 2) {
        const std::uint32_t before = 256 * (length / 2 - index) / length;
        const std::uint32_t after = 256 * (index + 1) / length;
        weights = count == 1   ? glm::uvec3(256, 0, 0)
                  : count == 2 ? glm::uvec3(128, 128, 0)
                               : glm::uvec3(before, 256 - before - after, after);
    }

    std::uint32_t first;
    std::uint32_t count;
    glm::uvec3 weights;
};

Size halve(const Rgba8* source, Size size, const Transfer& transfer, Rgba8* target) {
    const Size half{std::max(size.width / 2, 1u), std::max(size.height / 2, 1u)};
    std::vector<glm::uvec4> row(size.width);
    std::vector<Footprint> columns;
    columns.reserve(half.width);
    for (std::uint32_t x = 0; x < half.width; ++x) columns.emplace_back(x, size.width);
    for (std::uint32_t y = 0; y < half.height; ++y) {
        std::ranges::fill(row, glm::uvec4(0));
        const Footprint rows(y, size.height);
        for (std::uint32_t i = 0; i < rows.count; ++i) {
            const Rgba8* texel = source + std::size_t{rows.first + i} * size.width;
            for (glm::uvec4& sum : row) {
                sum += rows.weights[i] * glm::uvec4(transfer.linear[texel->r], transfer.linear[texel->g],
                                                    transfer.linear[texel->b], texel->a);
                ++texel;
            }
        }
        for (const Footprint& column : columns) {
            glm::uvec4 sum(1 << 15);
            for (std::uint32_t i = 0; i < column.count; ++i) sum += column.weights[i] * row[column.first + i];
            sum = sum >> 16u;
            *target++ = {transfer.encoded[sum.r], transfer.encoded[sum.g], transfer.encoded[sum.b], sum.a};
        }
    }
    return half;
}

}  // namespace

void write_mipmaps(const Image& image, bool is_srgb, std::span<Rgba8> levels) {
    static const Transfer transfers[] = {Transfer(false), Transfer(true)};
    std::ranges::copy(image.pixels, levels.begin());
    Rgba8* level = levels.data();
    for (Size size = image.size; size.area() > 1;) {
        Rgba8* next = level + size.area();
        size = halve(std::exchange(level, next), size, transfers[is_srgb], next);
    }
}

}  // namespace lambent
