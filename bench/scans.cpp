#include <glm/gtc/constants.hpp>

#include "scenes.h"

namespace lambent::bench {

// Like a trained scan, it has thin splats that lie along its surfaces, of sizes that vary tenfold.
Scene splats(std::size_t count) {
    constexpr int balls = 12;
    Dice dice(1);
    Geometry geometry{.topology = Topology::points};
    Splats cloud{.degree = 3};
    geometry.positions.reserve(count);
    geometry.indices.reserve(count);
    cloud.gaussians.reserve(count);
    cloud.harmonics.reserve(count * cloud.words_for_each());
    const float spacing = 12.0f / std::sqrt(static_cast<float>(count));
    std::array<Vec3, 15> coefficients{};
    for (std::size_t i = 0; i < count; ++i) {
        // Half of them are a floor, on which the others are a ring of balls.
        Vec3 position = dice.between({-5, 0, -5}, {5, 0, 5});
        Vec3 normal(0, 1, 0);
        if (i >= count / 2) {
            const std::size_t ball = (i - count / 2) * 2 * balls / count;
            const float turn = glm::two_pi<float>() * static_cast<float>(ball) / balls;
            normal = normalize(dice.between(Vec3(-1.0f), Vec3(1.0f)));
            position = Vec3(2.6f * std::cos(turn), 0.6f, 2.6f * std::sin(turn)) + 0.6f * normal;
        }
        const Vec3 scale = spacing * exp(dice.between(Vec3(-1.8f), Vec3(0.5f))) * Vec3(1.0f, 0.1f, 1.0f);
        const Quat spin = angleAxis(dice.between(0.0f, glm::pi<float>()), Vec3(0, 1, 0));
        for (Vec3& coefficient : coefficients) coefficient = Vec3(dice.between(-0.03f, 0.03f));
        geometry.positions.push_back(position);
        geometry.indices.push_back(i);
        cloud.add({scale, Quat(Vec3(0, 1, 0), normal) * spin,
                   (0.45f + 0.3f * sin(3.0f * position)) * (0.8f + 0.3f * normal.y), dice.between(0.1f, 1.0f)},
                  coefficients);
    }
    geometry.splats = std::make_shared<const Splats>(std::move(cloud));
    Scene scene;
    scene.add("camera", look_at({0.0, 3.2, 5.5}, {0.0, -0.2, 0.5}), Camera{});
    scene.add("scan", Mesh{{std::make_shared<const Geometry>(std::move(geometry))}});
    return scene;
}

}  // namespace lambent::bench
