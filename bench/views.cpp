// Many small views of one scene, with depth and ids, as a training set takes them.
#include <chrono>
#include <cstdio>
#include <numbers>

#include "scenes.h"

namespace lambent::bench {

void time_views(const RendererOptions& device) {
    constexpr int count = 64;
    Scene scene = material_study();
    scene.update();
    const Bounds bounds = scene.bounds();
    std::vector<Viewpoint> viewpoints;
    for (int i = 0; i < count; ++i) {
        const double turn = 2.0 * std::numbers::pi * i / count;
        const DVec3 eye = bounds.center() + 2.0 * bounds.radius() * DVec3(std::sin(turn), 0.5, std::cos(turn));
        viewpoints.push_back({look_at(eye, bounds.center())});
    }

    Renderer renderer(device);
    std::printf("== views: %d at 128x128, with depth and ids\n", count);
    const auto time = [&](const char* name) {
        const RenderOptions options{.size = {128, 128}, .channels = {Channel::depth, Channel::id}};
        renderer.render_views(scene, std::span(viewpoints).first(2), options);  // compiles the pipelines
        const auto start = std::chrono::steady_clock::now();
        renderer.render_views(scene, viewpoints, options);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        std::printf("%s: %.1f views a second\n", name, count / taken.count());
    };
    time("default settings");
    scene.settings.antialiasing = Antialiasing::none;
    scene.settings.ssao.enabled = false;
    time("one sample, no occlusion");
}

}  // namespace lambent::bench
