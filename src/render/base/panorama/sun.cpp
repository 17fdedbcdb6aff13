#include "render/base/panorama/sun.h"

#include <ranges>
#include <utility>

#include "core/math.h"
#include "core/parallel.h"

namespace lambent {
namespace {

constexpr float widest_sun = glm::radians(6.0f);  // with its flare; the glow is measured out to twice this
constexpr float least_contrast = 4.0f;            // to that glow
constexpr float least_share = 0.1f;               // of all the light

struct Texel {
    std::size_t index = 0;
    Vec3 direction{0.0f};
    float solid_angle = 0.0f;
};

Texel texel_at(Size size, std::size_t x, std::size_t y) {
    const Vec2 step = Vec2(2.0f * pi, pi) / Vec2(size.width, size.height);
    const Vec2 angles = (Vec2(x, y) + 0.5f) * step;
    const Vec2 sines = sin(angles);
    const Vec2 cosines = cos(angles);
    return {y * size.width + x, {-cosines.x * sines.y, cosines.y, -sines.x * sines.y}, step.x * step.y * sines.y};
}

// The brightest texel, and the luminance of all, summed over the sphere.
std::pair<Texel, float> survey(const PackedImage& panorama) {
    struct Row {
        float peak = 0.0f;
        std::size_t column = 0;
        float sum = 0.0f;
    };
    std::vector<Row> rows(panorama.size.height);
    parallel_for(rows.size(), [&](std::size_t y) {
        Row row;
        for (std::size_t x = 0; x < panorama.size.width; ++x) {
            const float light = luminance(unpack_rgb9e5(panorama.at(x, y)));
            if (light > row.peak) row = {light, x, row.sum};
            row.sum += light;
        }
        rows[y] = {row.peak, row.column, row.sum * texel_at(panorama.size, 0, y).solid_angle};
    });
    const auto brightest = std::ranges::max_element(rows, {}, &Row::peak);
    return {texel_at(panorama.size, brightest->column, brightest - rows.begin()),
            std::ranges::fold_left(rows | std::views::transform(&Row::sum), 0.0f, std::plus())};
}

std::vector<Texel> texels_around(Size size, const Texel& middle, float angle) {
    const auto rows = static_cast<std::size_t>(angle / pi * static_cast<float>(size.height)) + 1;
    const std::size_t row = middle.index / size.width;
    std::vector<Texel> near;
    for (std::size_t y = row - std::min(row, rows); y <= row + rows && y < size.height; ++y) {
        const Vec3 level = texel_at(size, 0, y).direction;
        const float ring = std::min(std::hypot(level.x, level.z), std::hypot(middle.direction.x, middle.direction.z));
        const auto columns =
            static_cast<std::size_t>(std::min(angle / (4.0f * ring), 0.5f) * static_cast<float>(size.width)) + 1;
        for (std::size_t i = 0; i < std::min<std::size_t>(2 * columns + 1, size.width); ++i) {
            const Texel texel = texel_at(size, (middle.index + size.width - columns + i) % size.width, y);
            if (distance(texel.direction, middle.direction) < angle) near.push_back(texel);
        }
    }
    return near;
}

}  // namespace

std::optional<PanoramaSun> take_sun_out(PackedImage& panorama) {
    const auto [peak, total] = survey(panorama);
    const auto light_of = [&](const Texel& texel) { return unpack_rgb9e5(panorama.pixels[texel.index]); };
    std::vector<Texel> near = texels_around(panorama.size, peak, 2.0f * widest_sun);
    const auto glow = std::ranges::stable_partition(
        near, [&](const Texel& texel) { return distance(texel.direction, peak.direction) < widest_sun; });
    if (glow.empty()) return std::nullopt;
    float ceiling = 0.0f;
    for (const Texel& texel : glow)
        ceiling += least_contrast * luminance(light_of(texel)) / static_cast<float>(glow.size());
    near.erase(glow.begin(), glow.end());
    std::erase_if(near, [&](const Texel& texel) { return luminance(light_of(texel)) <= ceiling; });

    const auto dimmed = [&](const Texel& texel) {
        return pack_rgb9e5(light_of(texel) * (ceiling / luminance(light_of(texel))));
    };
    PanoramaSun sun;
    DVec3 toward(0.0);
    double weight = 0.0;
    for (const Texel& texel : near) {
        const Vec3 excess = texel.solid_angle * max(light_of(texel) - unpack_rgb9e5(dimmed(texel)), 0.0f);
        sun.illuminance += excess;
        toward += double{luminance(excess)} * normalize(DVec3(texel.direction));
        weight += luminance(excess);
    }
    if (weight <= least_share * total) return std::nullopt;

    sun.direction = normalize(toward);
    // Over an even disc, the mean cosine is 1 less a quarter of its radius squared. A texel has a size too.
    const double spread = 4.0 * (1.0 - length(toward) / weight) + peak.solid_angle / pi;
    sun.sine = static_cast<float>(std::sqrt(std::max(spread, 0.0)));
    for (const Texel& texel : near)
        sun.texels.emplace_back(texel.index, std::exchange(panorama.pixels[texel.index], dimmed(texel)));
    return sun;
}

}  // namespace lambent
