#include "assets/images/mipmaps.h"

#include <algorithm>
#include <array>
#include <ranges>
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

// The same for light that is premultiplied by its coverage, which `texel_at` gives.
Pixels<Vec4> halve_covered(Size size, const auto& texel_at) {
    Pixels<Vec4> half({std::max(size.width / 2, 1u), std::max(size.height / 2, 1u)});
    for (std::uint32_t y = 0; y < half.size.height; ++y) {
        const Footprint rows(y, size.height);
        for (std::uint32_t x = 0; x < half.size.width; ++x) {
            const Footprint columns(x, size.width);
            Vec4 sum(0.0f);
            for (std::uint32_t j = 0; j < rows.count; ++j) {
                for (std::uint32_t i = 0; i < columns.count; ++i)
                    sum += static_cast<float>(rows.weights[j] * columns.weights[i]) *
                           texel_at(columns.first + i, rows.first + j);
            }
            half.at(x, y) = sum / 65536.0f;
        }
    }
    return half;
}

// A filter between a texel that shows and a clear one reads the colour of both, so the clear one gets that of the
// former. The level is only written, since it may be the device's memory.
void write_bled(const Image& image, Rgba8* level) {
    std::ranges::copy(image.pixels, level);
    const auto [width, height] = image.size;
    for (std::uint32_t y = 0; y < height; ++y) {
        const std::array rows{&image.at(0, (y + height - 1) % height), &image.at(0, y), &image.at(0, (y + 1) % height)};
        for (std::uint32_t x = 0; x < width; ++x) {
            if (rows[1][x].a > 0) continue;
            glm::uvec4 sum(0);
            for (const Rgba8* row : rows) {
                for (const std::uint32_t column : {x > 0 ? x - 1 : width - 1, x, x + 1 < width ? x + 1 : 0}) {
                    if (row[column].a > 0) sum += std::uint32_t{row[column].a} * glm::uvec4(glm::uvec3(row[column]), 1);
                }
            }
            if (sum.a > 0) level[std::size_t{y} * width + x] = Rgba8((glm::uvec3(sum) + sum.a / 2) / sum.a, 0);
        }
    }
}

void write_covered_mipmaps(const Image& image, std::uint8_t cutoff, const Transfer& transfer, Rgba8* level) {
    const auto covered = [&](std::uint32_t x, std::uint32_t y) {
        const Rgba8 texel = image.at(x, y);
        const float coverage = cutoff > 0 ? static_cast<float>(texel.a >= cutoff) : texel.a / 255.0f;
        return coverage * Vec4(transfer.linear[texel.r], transfer.linear[texel.g], transfer.linear[texel.b], 1.0f);
    };
    const auto encode = [&](const Vec4& texel) {
        const glm::uvec3 light(
            min(Vec3(texel) / std::max(texel.a, 1e-20f) + 0.5f, static_cast<float>(Transfer::white)));
        const float middle = cutoff > 0 ? cutoff : 127.5f;
        const float alpha = texel.a < 0.5f ? 2.0f * texel.a * middle : std::lerp(middle, 255.0f, 2.0f * texel.a - 1.0f);
        return Rgba8(transfer.encoded[light.r], transfer.encoded[light.g], transfer.encoded[light.b],
                     std::lround(alpha));
    };
    write_bled(image, level);
    Pixels<Vec4> light;
    for (Size size = image.size; size.area() > 1; size = light.size) {
        level += size.area();
        light = light.pixels.empty()
                    ? halve_covered(size, covered)
                    : halve_covered(size, [&](std::uint32_t x, std::uint32_t y) { return light.at(x, y); });
        Image encoded(light.size);
        std::ranges::transform(light.pixels, encoded.pixels.begin(), encode);
        write_bled(encoded, level);
    }
}

}  // namespace

void write_mipmaps(const Image& image, const TexelMeaning& meaning, std::span<Rgba8> levels) {
    static const Transfer transfers[] = {Transfer(false), Transfer(true)};
    const Transfer& transfer = transfers[meaning.is_srgb];
    if (meaning.is_coverage && std::ranges::any_of(image.pixels, [](Rgba8 texel) { return texel.a < 255; }))
        return write_covered_mipmaps(image, meaning.cutoff, transfer, levels.data());
    std::ranges::copy(image.pixels, levels.begin());
    Rgba8* level = levels.data();
    for (Size size = image.size; size.area() > 1;) {
        Rgba8* next = level + size.area();
        size = halve(std::exchange(level, next), size, transfer, next);
    }
}

Image resized(const Image& image, Size size) {
    if (size == image.size) return image;
    const auto span_of = [](std::size_t index, std::size_t from, std::size_t to) {
        return std::views::iota(index * from / to, std::max((index + 1) * from / to, index * from / to + 1));
    };
    Image result(size);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        const auto rows = span_of(y, image.size.height, size.height);
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const auto columns = span_of(x, image.size.width, size.width);
            glm::u64vec4 sum(0);
            for (const std::size_t row : rows) {
                for (const std::size_t column : columns) sum += image.at(column, row);
            }
            const auto count = static_cast<std::uint64_t>(rows.size() * columns.size());
            result.at(x, y) = (sum + count / 2) / count;
        }
    }
    return result;
}

}  // namespace lambent
