#include "assets/scans/splats.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "assets/formats.h"
#include "core/text.h"

namespace lambent {

void Splats::add(const Gaussian& gaussian, std::span<const Vec3> coefficients) {
    if (degree > 3) fail("splats have harmonics of degree 0 to 3");
    gaussians.push_back(gaussian);
    if (degree == 0) return;
    coefficients = coefficients.first(std::min(coefficients.size(), coefficient_count()));
    float largest = 0x1p-24f;
    for (const Vec3& one : coefficients)
        largest = std::max({largest, std::abs(one.r), std::abs(one.g), std::abs(one.b)});
    const float step = std::min(std::ceil(8.0f * (std::log2(largest) + 24.0f)), 255.0f);
    const float to_byte = 127.0f / std::exp2(step / 8.0f - 24.0f);

    std::array<std::uint8_t, 48> bytes{static_cast<std::uint8_t>(step)};
    for (std::size_t i = 0; i < 3 * coefficients.size(); ++i) {
        const float value = to_byte * coefficients[i / 3][static_cast<int>(i % 3)];
        // Truncating a positive number rounds it down, and is much quicker than a call.
        if (!std::isnan(value)) bytes[i + 1] = static_cast<int>(std::clamp(value, -127.0f, 127.0f) + 256.5f);
    }
    harmonics.resize(harmonics.size() + words_for_each());
    std::memcpy(&harmonics[harmonics.size() - words_for_each()], bytes.data(), 4 * words_for_each());
}

SplatList::SplatList(std::size_t count, std::uint32_t degree) : splats{std::min(degree, 3u)} {
    positions_.reserve(count);
    splats.gaussians.reserve(count);
    splats.harmonics.reserve(count * splats.words_for_each());
}

void SplatList::add(const Vec3& position, Gaussian gaussian, std::span<const Vec3> coefficients) {
    const Vec3 sum = position + gaussian.scale + gaussian.color;
    if (!std::isfinite(sum.x + sum.y + sum.z + gaussian.opacity + length(gaussian.rotation))) return;
    gaussian.rotation = normalize(gaussian.rotation);
    positions_.push_back(position);
    splats.add(gaussian, coefficients);
}

Geometry SplatList::geometry() && {
    Geometry geometry{.topology = Topology::points, .positions = std::move(positions_)};
    geometry.indices.resize(geometry.positions.size());
    std::ranges::iota(geometry.indices, 0u);
    geometry.splats = std::make_shared<const Splats>(std::move(splats));
    return geometry;
}

Model SplatList::finish(const std::filesystem::path& file) && {
    if (positions_.empty()) fail("it holds no splats");
    return {.nodes = {{.name = file.stem().string(), .mesh = 0}},
            .meshes = {{{std::make_shared<const Geometry>(std::move(*this).geometry())}}},
            .materials = {{"default"}},
            .scenes = {{.nodes = {0}}},
            .states_units = false,
            .states_axes = false};
}

// Kevin Kwok's format: rows with no header.
Model read_splat(const std::filesystem::path& file) {
    struct Row {
        Vec3 position;
        Vec3 scale;
        Rgba8 color;
        glm::u8vec4 rotation;  // w first
    };
    const Bytes bytes = read_file(file);
    if (bytes.size() % sizeof(Row) != 0) fail("the file is truncated, or is not of rows of {} bytes", sizeof(Row));
    SplatList list(bytes.size() / sizeof(Row), 0);
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(Row)) {
        Row row{};
        std::memcpy(static_cast<void*>(&row), &bytes[at], sizeof(Row));
        const Vec4 color = Vec4(row.color) / 255.0f;
        const Vec4 turn = Vec4(row.rotation) - 128.0f;
        list.add(row.position, {row.scale, {turn[0], turn[1], turn[2], turn[3]}, color, color.a});
    }
    return std::move(list).finish(file);
}

}  // namespace lambent
