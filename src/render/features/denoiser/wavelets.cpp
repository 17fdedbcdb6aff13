// An a-trous filter that stops at the guides' edges, and at changes of light that are larger than its noise (Schied et
// al. 2017). It blurs the light over the albedo, so textures stay sharp.
#include <ranges>

#include "core/math.h"
#include "core/parallel.h"
#include "render/features/denoiser/filters.h"

namespace lambent {
namespace {

constexpr int levels = 4;

Vec3 albedo_of(const shader::Guide& guide) {
    return guide.albedo + 0.02f;
}

float likeness(const shader::Guide& a, const shader::Guide& b) {
    const Vec3 turn = a.normal - b.normal;
    return std::exp(-8.0f * dot(turn, turn) - 3.0f * distance(a.albedo, b.albedo));
}

// Makes an image of each pixel's result. That is given a function which visits the pixel's neighbours, so far apart.
HdrImage each_pixel(const HdrImage& source, std::span<const shader::Guide> guides, int radius, int step,
                    const auto& result) {
    const glm::ivec2 size(source.size.width, source.size.height);
    HdrImage target(source.size);
    parallel_for(size.y, [&](std::size_t y) {
        for (int x = 0; x < size.x; ++x) {
            const std::size_t own = y * size.x + x;
            target.pixels[own] = result(source.pixels[own], [&](const auto& visit) {
                for (int i = 0; i < square(2 * radius + 1); ++i) {
                    const glm::ivec2 offset = glm::ivec2(i % (2 * radius + 1), i / (2 * radius + 1)) - radius;
                    const glm::ivec2 place = glm::ivec2(x, y) + step * offset;
                    if (place != clamp(place, glm::ivec2(0), size - 1)) continue;
                    const std::size_t other = static_cast<std::size_t>(place.y) * size.x + place.x;
                    const float nearness =
                        std::exp(-1.6f * dot(Vec2(offset), Vec2(offset)) / static_cast<float>(square(radius)));
                    visit(source.pixels[other], nearness * likeness(guides[own], guides[other]));
                }
            });
        }
    });
    return target;
}

}  // namespace

void filter_by_wavelets(HdrImage& image, std::span<const shader::Guide> guides) {
    // The fourth number is the variance of the luminance.
    HdrImage light(image.size);
    for (const auto& [own, pixel, guide] : std::views::zip(light.pixels, image.pixels, guides))
        own = {Vec3(pixel) / albedo_of(guide), 0.0f};
    light = each_pixel(light, guides, 3, 1, [](const Vec4& own, const auto& around) {
        Vec3 moments(0.0f);
        around([&](const Vec4& other, float weight) {
            moments += weight * Vec3(1.0f, luminance(other), square(luminance(other)));
        });
        // A firefly is taken to be as uncertain as it is far from the rest.
        const float mean = moments.y / moments.x;
        return Vec4(Vec3(own), std::max(moments.z / moments.x - square(mean), 0.3f * square(luminance(own) - mean)));
    });
    for (int level = 0; level < levels; ++level) {
        light = each_pixel(light, guides, 2, 1 << level, [](const Vec4& own, const auto& around) {
            Vec4 sum(0.0f);
            float total = 0.0f;
            around([&](const Vec4& other, float weight) {
                // It is the same both ways, so that a bright pixel gives what its neighbours take.
                weight *= std::exp(-square(luminance(other - own)) / (10.0f * (own.a + other.a) + 1e-20f));
                sum += weight * Vec4(Vec3(other), weight * other.a);
                total += weight;
            });
            return sum / Vec4(Vec3(total), square(total));
        });
    }
    for (const auto& [own, pixel, guide] : std::views::zip(light.pixels, image.pixels, guides))
        pixel = {Vec3(own) * albedo_of(guide), pixel.a};
}

}  // namespace lambent
