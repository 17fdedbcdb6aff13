#include <gtest/gtest.h>

#include <random>

#include "core/math.h"
#include "render/base/panorama/prefilter.h"
#include "render/features/sky/studio.h"

namespace lambent {
namespace {

// As the Vulkan specification gives it.
Vec3 decode(std::uint32_t texel) {
    return Vec3(texel % 512, texel / 512 % 512, texel / 512 / 512 % 512) *
           std::ldexp(1.0f, static_cast<int>(texel >> 27) - 15 - 9);
}

// What a bilinear sampler reads.
Vec3 look_up(const SkyMaps& maps, int level, const Vec3& direction) {
    const Vec4 place = maps.levels[level];
    const Vec2 uv = Vec2(place) + Vec2(place.z, place.w) * octahedral_from_direction(direction);
    const Vec2 point = uv * Vec2(maps.atlas.size.width, maps.atlas.size.height) - 0.5f;
    const glm::uvec2 corner(point);
    const Vec2 part = fract(point);
    const auto row = [&](std::uint32_t y) {
        return mix(decode(maps.atlas.at(corner.x, y)), decode(maps.atlas.at(corner.x + 1, y)), part.x);
    };
    return maps.scale * mix(row(corner.y), row(corner.y + 1), part.y);
}

struct Texel {
    Vec3 direction;
    float solid_angle;
};

Texel texel_of(Size size, std::uint32_t x, std::uint32_t y) {
    const Vec2 step = Vec2(2 * pi, pi) / Vec2(size.width, size.height);
    const Vec2 angles = (Vec2(x, y) + 0.5f) * step - Vec2(pi, 0);
    const float ring = std::sin(angles.y);
    return {{ring * std::cos(angles.x), std::cos(angles.y), ring * std::sin(angles.x)}, ring * step.x * step.y};
}

Vec3 brute_force(const HdrImage& sky, int level, const Vec3& normal) {
    const double alpha = square(level / 8.0);
    DVec4 sum(0.0);
    for (std::uint32_t y = 0; y < sky.size.height; ++y) {
        for (std::uint32_t x = 0; x < sky.size.width; ++x) {
            const Texel texel = texel_of(sky.size, x, y);
            const double n_dot_l = dot(normal, texel.direction);
            if (n_dot_l <= 0.0) continue;
            const double n_dot_h = dot(normal, normalize(normal + texel.direction));
            const double ggx = square(alpha) / (pi * square(square(n_dot_h) * (square(alpha) - 1.0) + 1.0));
            sum += ggx * n_dot_l * texel.solid_angle * DVec4(Vec3(sky.at(x, y)), 1.0);
        }
    }
    return DVec3(sum) / sum.a;
}

std::vector<Vec3> random_directions(std::size_t count) {
    std::mt19937 random(count);
    std::normal_distribution<float> normal;
    std::vector<Vec3> directions(count);
    for (Vec3& direction : directions) direction = normalize(Vec3{normal(random), normal(random), normal(random)});
    return directions;
}

// A bright window, a dim lamp and a dark floor under a blue gradient.
HdrImage room() {
    HdrImage sky({192, 96});
    for (std::uint32_t y = 0; y < sky.size.height; ++y) {
        for (std::uint32_t x = 0; x < sky.size.width; ++x) {
            const Vec3 direction = texel_of(sky.size, x, y).direction;
            Vec3 color = direction.y < 0 ? Vec3(0.2f, 0.15f, 0.1f) : Vec3(0.4f, 0.5f, 0.6f + direction.y);
            if (direction.x > 0.85f) color = {9, 8, 7};
            if (dot(direction, normalize(Vec3(-1, 1, 1))) > 0.98f) color = {6, 3, 1};
            sky.at(x, y) = Vec4(color, 1);
        }
    }
    return sky;
}

TEST(SkyPrefilter, AnEvenSkyOfAnySizeStaysEven) {
    const Vec3 color(0.5f, 0.75f, 0.25f);
    for (const Size size : {Size{1, 1}, Size{2, 1}, Size{3, 7}, Size{301, 77}}) {
        const SkyMaps maps = prefilter_sky(HdrImage(size, Vec4(color, 1)));
        EXPECT_EQ(maps.scale * decode(maps.panorama.pixels.back()), color);
        for (int level = 0; level < sky_levels; ++level) {
            for (const Vec3& direction : random_directions(200)) {
                ASSERT_LT(distance(look_up(maps, level, direction), color), 1e-5f) << size.width << " level " << level;
            }
        }
    }
}

TEST(SkyPrefilter, MatchesTheIntegralOverEveryTexel) {
    const HdrImage sky = room();
    const SkyMaps maps = prefilter_sky(sky);
    for (int level = 1; level < sky_levels; ++level) {
        for (const Vec3& direction : random_directions(12 + level)) {
            const Vec3 expected = brute_force(sky, level, direction);
            // Most of the 5% is bilinear interpolation on the steep flanks of the lights.
            EXPECT_LT(distance(look_up(maps, level, direction), expected), 0.05f * length(expected)) << level;
        }
    }
}

TEST(SkyPrefilter, TheSharpestLevelIsThePanorama) {
    HdrImage sky({128, 64});
    for (std::uint32_t y = 0; y < 64; ++y) {
        for (std::uint32_t x = 0; x < 128; ++x) sky.at(x, y) = Vec4(texel_of(sky.size, x, y).direction + 1.0f, 1);
    }
    const SkyMaps maps = prefilter_sky(sky);
    for (const Vec3& direction : random_directions(500)) {
        ASSERT_LT(distance(look_up(maps, 0, direction), direction + 1.0f), 0.02f);
    }
}

TEST(SkyPrefilter, ASunOfOneTexelKeepsItsEnergyAndItsPlace) {
    constexpr float radiance = 131072.0f;
    for (const glm::uvec2 place : {glm::uvec2(620, 150), glm::uvec2(0, 256), glm::uvec2(300, 505)}) {
        HdrImage sky({1024, 512});
        sky.at(place.x, place.y) = Vec4(radiance);
        const Texel sun = texel_of(sky.size, place.x, place.y);
        const float energy = radiance * sun.solid_angle;
        const SkyMaps maps = prefilter_sky(sky);
        EXPECT_EQ(maps.scale * decode(maps.panorama.at(place.x, place.y)), Vec3(radiance));

        // Rings around the sun, ever farther apart.
        const Vec3 u = perpendicular(sun.direction);
        const Vec3 v = cross(sun.direction, u);
        for (int level = 0; level < sky_levels; ++level) {
            float sum = 0.0f;
            for (int ring = 0; ring < 80; ++ring) {
                const auto angle = [&](float part) {
                    return 2.0f * std::pow((static_cast<float>(ring) + part) / 80, 3.0f);
                };
                for (int spoke = 0; spoke < 24; ++spoke) {
                    const float turn = static_cast<float>(spoke) * pi / 12;
                    const Vec3 direction = std::cos(angle(0.5f)) * sun.direction +
                                           std::sin(angle(0.5f)) * (std::cos(turn) * u + std::sin(turn) * v);
                    sum += look_up(maps, level, direction).g * std::sin(angle(0.5f)) * (angle(1) - angle(0)) * pi / 12;
                }
            }
            // Level 0's texels are as large as the sun, so it matters where among them it falls.
            EXPECT_NEAR(sum / energy, 1.0f, level == 0 ? 0.1f : 0.03f) << place.x << " level " << level;
        }
        for (const Vec3& normal : random_directions(100)) {
            const float lambert = std::max(dot(normal, sun.direction), 0.0f);
            EXPECT_NEAR(look_up(maps, sky_levels - 1, normal).g * pi / energy, lambert, 0.02f);
        }
    }
}

TEST(SkyPrefilter, TheFoldsOfTheOctahedronShowNoSeam) {
    const SkyMaps maps = prefilter_sky(room());
    for (int level = 0; level < sky_levels; ++level) {
        for (const Vec3& direction : random_directions(50)) {
            for (const Vec3& across : {Vec3(1e-7f, 0, 0), Vec3(0, 0, 1e-7f)}) {
                const Vec3 fold = normalize(direction * Vec3(across.x == 0, 1, across.z == 0));
                const Vec3 color = look_up(maps, level, fold + across);
                ASSERT_LT(distance(look_up(maps, level, fold - across), color), 1e-3f * length(color)) << level;
            }
        }
    }
}

TEST(SkyPrefilter, BrokenTexelsGiveNoLight) {
    HdrImage broken = room();
    HdrImage black = broken;
    broken.at(5, 5) = Vec4(std::numeric_limits<float>::quiet_NaN());
    broken.at(9, 9) = Vec4(-1e9f);
    black.at(5, 5) = black.at(9, 9) = Vec4(0);
    EXPECT_TRUE(prefilter_sky(broken).atlas.pixels == prefilter_sky(black).atlas.pixels);
    EXPECT_EQ(look_up(prefilter_sky(HdrImage({4, 2})), 4, {0, 1, 0}), Vec3(0));
}

TEST(SkyPrefilter, WhatIsKeptOnDiskIsWhatWouldBeMade) {
    HdrImage sky({16, 8}, Vec4(0.25f));
    for (int round = 0; round < 4; ++round) {
        if (round == 2) sky.at(3, 2).g = 9.0f;
        EXPECT_TRUE(prefilter_sky(sky, true).atlas.pixels == prefilter_sky(sky).atlas.pixels) << round;
    }
}

TEST(StudioSky, LightsWhiteAsWhiteAgainstACalmBackdrop) {
    const HdrImage sky = paint_studio(Studio::soft);
    for (const Vec3& normal : {Vec3(0, 0, 1), Vec3(0, 1, 0), normalize(Vec3(1))}) {
        const Vec3 light = brute_force(sky, sky_levels - 1, normal);
        EXPECT_NEAR(light.g, 1.0f, 0.15f);
        EXPECT_NEAR(light.r / light.b, 1.0f, 0.05f);
    }
    for (std::uint32_t y = 1; y < sky.size.height; ++y) {
        for (std::uint32_t x = 0; x < sky.size.width; ++x) {
            const Vec3 direction = texel_of(sky.size, x, y).direction;
            if (direction.y > 0.3f || direction.x + direction.z > 0.0f) continue;
            ASSERT_NEAR(sky.at(x, y).g, 0.3f, 0.13f);
            ASSERT_NEAR(sky.at(x, y).g, sky.at(x, y - 1).g, 0.01f);
        }
    }
}

}  // namespace
}  // namespace lambent
