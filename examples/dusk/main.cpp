// Paints the demo's sky: `dusk examples/dusk.exr`. The sun itself is left out, because it is a light of the scene.
#include <cstdio>
#include <glm/gtc/constants.hpp>

#include "lambent/lambent.h"

using namespace lambent;

namespace {

// Waves across a flat layer of air, each of which bends the ones that follow.
float cloud_cover(const Vec3& direction) {
    Vec2 place = Vec2(direction.x, direction.z) / (direction.y + 0.15f);
    float sum = 0.0f;
    for (int index = 0; index < 8; ++index) {
        const auto octave = static_cast<float>(index);
        const float frequency = 1.5f * std::pow(1.45f, octave);
        const Vec2 heading(std::cos(2.4f * octave), std::sin(2.4f * octave));
        const float wave = std::sin(frequency * dot(place, heading) + 1.7f * octave);
        sum += std::pow(0.75f, octave) * wave;
        place += 0.5f / frequency * wave * Vec2(-heading.y, heading.x);
    }
    return 0.75f * glm::smoothstep(0.0f, 2.4f, sum) * glm::smoothstep(0.03f, 0.12f, direction.y);
}

// `sunward` runs from 0 opposite the sun to 1 at it.
Vec3 sky(const Vec3& direction, float sunward) {
    const Vec3 blue = mix(Vec3(0.03f, 0.07f, 0.2f), Vec3(0.09f, 0.27f, 0.5f), std::exp(-2.5f * direction.y));
    const Vec3 haze = mix(Vec3(1.0f, 0.52f, 0.48f), Vec3(2.2f, 1.05f, 0.36f), std::pow(sunward, 2.5f));
    const Vec3 halo = Vec3(2.4f, 1.4f, 0.6f) * std::pow(sunward, 60.0f);
    const Vec3 clear = mix(blue, haze, std::exp(-direction.y / (0.05f + 0.12f * sunward * sunward))) + halo;
    const Vec3 cloud = mix(Vec3(0.95f, 0.46f, 0.42f), Vec3(2.6f, 1.5f, 0.8f), std::pow(sunward, 3.0f));
    return mix(clear, cloud, cloud_cover(direction));
}

// The sea and the terrace, as polished things should reflect them.
Vec3 ground(float dip, float sunward) {
    const Vec3 tiles = mix(Vec3(0.17f, 0.11f, 0.11f), Vec3(0.8f, 0.46f, 0.28f), std::pow(sunward, 1.5f) * (1.0f - dip));
    return mix(Vec3(0.07f, 0.14f, 0.2f), tiles, glm::smoothstep(0.03f, 0.14f, dip));
}

Vec3 radiance_along(const Vec3& direction) {
    const float sunward = glm::clamp(0.5f + 0.5f * dot(direction, normalize(Vec3(-0.95f, 0.27f, -0.16f))), 0.0f, 1.0f);
    return mix(sky({direction.x, std::max(direction.y, 0.0f), direction.z}, sunward), ground(-direction.y, sunward),
               glm::smoothstep(0.01f, 0.03f, -direction.y));
}

// Eight bits of mantissa are enough for the eye, and the zeros after them make the file small.
Vec3 coarsened(const Vec3& color) {
    return uintBitsToFloat((floatBitsToUint(color) + 0x4000u) & ~0x7fffu);
}

}  // namespace

int main(int count, char** words) try {
    if (count != 2) throw Error("usage: dusk OUT.exr");
    HdrImage panorama({384, 192});
    for (std::uint32_t y = 0; y < panorama.size.height; ++y) {
        for (std::uint32_t x = 0; x < panorama.size.width; ++x) {
            const Vec2 angle = (Vec2(x, y) + 0.5f) * glm::pi<float>() / static_cast<float>(panorama.size.height);
            const Vec2 level = -std::sin(angle.y) * Vec2(std::cos(angle.x), std::sin(angle.x));
            panorama.at(x, y) = Vec4(coarsened(radiance_along({level.x, std::cos(angle.y), level.y})), 1.0f);
        }
    }
    save_image(panorama, words[1]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
