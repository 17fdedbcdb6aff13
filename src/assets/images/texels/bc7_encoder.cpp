// Each block is in BC7's mode 6: sixteen steps along one line through RGBA. That is all that a block of BC1 or ETC1S
// has. The layout is in the Khronos Data Format Specification 1.4.
#include "assets/images/texels/bc7_encoder.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/math.h"
#include "core/parallel.h"

namespace lambent {
namespace {

using Texels = std::array<Vec4, 16>;

constexpr std::array weights{0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64};

// The ends of the texels' principal axis, which power iteration finds.
std::array<Vec4, 2> fit_line(const Texels& texels) {
    const Vec4 mean = std::reduce(texels.begin(), texels.end(), Vec4(0.0f)) / 16.0f;
    Mat4 covariance(0.0f);
    for (const Vec4& texel : texels) covariance += outerProduct(texel - mean, texel - mean);
    Vec4 axis = std::ranges::max(texels, {}, [&](const Vec4& texel) { return distance(texel, mean); }) - mean;
    if (length(axis) < 1e-3f) return {mean, mean};
    for (int round = 0; round < 3; ++round) axis = normalize(covariance * axis);
    const auto [low, high] = std::ranges::minmax(texels, {}, [&](const Vec4& texel) { return dot(texel, axis); });
    return {mean + dot(low - mean, axis) * axis, mean + dot(high - mean, axis) * axis};
}

// The four channels of an end share their lowest bit. An opaque end must stay so.
glm::ivec4 quantise(const Vec4& end) {
    const auto with_bit = [&](int bit) {
        return 2 * glm::ivec4(clamp(round((end - Vec4(bit)) / 2.0f), 0.0f, 127.0f)) + bit;
    };
    return end.a > 254.5f || distance(Vec4(with_bit(1)), end) < distance(Vec4(with_bit(0)), end) ? with_bit(1)
                                                                                                 : with_bit(0);
}

// Returns the sum of its squared errors.
float encode_block(const Texels& texels, std::span<std::uint8_t> block) {
    const std::array<Vec4, 2> line = fit_line(texels);
    std::array ends{quantise(line[0]), quantise(line[1])};
    const Vec4 span = ends[1] - ends[0];
    std::array<int, 16> indices{};
    float error = 0.0f;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const float share = dot(texels[i] - Vec4(ends[0]), span) / std::max(dot(span, span), 1.0f);
        indices[i] = std::clamp(static_cast<int>(std::lround(15.0f * share)), 0, 15);
        const Vec4 miss = Vec4((64 * ends[0] + weights[indices[i]] * (ends[1] - ends[0]) + 32) / 64) - texels[i];
        error += dot(miss, miss);
    }
    // The first index has no top bit.
    if (indices[0] >= 8) {
        std::swap(ends[0], ends[1]);
        for (int& index : indices) index = 15 - index;
    }

    std::ranges::fill(block, 0);
    auto write = [&, at = 0](int value, int bits) mutable {
        for (int bit = 0; bit < bits; ++bit, ++at) block[at / 8] |= (value >> bit & 1) << at % 8;
    };
    write(1 << 6, 7);
    for (int channel = 0; channel < 4; ++channel) {
        for (const glm::ivec4& end : ends) write(end[channel] >> 1, 7);
    }
    for (const glm::ivec4& end : ends) write(end.r & 1, 1);
    for (std::size_t i = 0; i < indices.size(); ++i) write(indices[i], i == 0 ? 3 : 4);
    return error;
}

}  // namespace

double encode_bc7(std::span<const Rgba8> texels, Size size, std::span<std::uint8_t> blocks) {
    const Size count = divide_up(size, 4);
    std::vector<double> errors(count.height);
    parallel_for(count.height, [&](std::size_t row) {
        for (std::size_t column = 0; column < count.width; ++column) {
            Texels own;
            for (std::size_t i = 0; i < own.size(); ++i)
                own[i] = texels[std::min(4 * row + i / 4, size.height - 1uz) * size.width +
                                std::min(4 * column + i % 4, size.width - 1uz)];
            errors[row] += encode_block(own, blocks.subspan(16 * (row * count.width + column), 16));
        }
    });
    return std::sqrt(std::reduce(errors.begin(), errors.end()) / static_cast<double>(64 * count.area()));
}

}  // namespace lambent
