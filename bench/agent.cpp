// What a learning agent does in each step. python.py does the same from Python, and reads this figure.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "scenes.h"

namespace lambent::bench {

void time_agent(const RendererOptions& device) {
    Scene scene;
    scene.add("floor", Shape{.kind = ShapeKind::plane, .size = Vec3(10.0f)});
    scene.add("eye", Camera(), look_at({0, 2, 4}, {0, 0, 0}));
    const Entity ball = scene.add("ball", Shape{.kind = ShapeKind::sphere});
    Renderer renderer(device);
    std::vector<double> times;
    for (int step = 0; step < 300; ++step) {
        const auto start = std::chrono::steady_clock::now();
        scene.edit<Transform>(ball).translation = {std::sin(0.1 * step), 0.5, 0.0};
        renderer.render(scene, {.size = {128, 128}, .channels = {Channel::depth}, .in_motion = true});
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    std::printf("== agent: %.3f ms to move an object and get a 128x128 picture with depth\n", times[times.size() / 2]);
}

}  // namespace lambent::bench
