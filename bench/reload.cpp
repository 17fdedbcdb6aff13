// How long an artist waits, from saving a shader to seeing it, while frames go on.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "scenes.h"
#include "support/folder.h"

namespace lambent::bench {

void time_reloads(const RendererOptions& options) {
    Renderer renderer(options);
    using Clock = std::chrono::steady_clock;
    const auto ms_since = [](Clock::time_point start) {
        return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    };
    const test::Folder folder;
    // No cache has seen its number.
    const auto save = [&](int channel) {
        return folder.write("glow.wshader",
                            "void surface(in SurfaceInput i, inout SurfaceOutput o) {\nDefaultSurface(i, o);\n"
                            "o.albedo = vec3(0.0);\no.emissive[" +
                                std::to_string(channel) + "] = 0.8 + 0.1 * sin(20.0 * i.uv.x + 0." +
                                std::to_string(std::random_device()()) + ");\n}\n");
    };
    Scene scene;
    scene.add("camera", look_at({0.0, 1.0, 2.5}, {0.0, 0.5, 0.0}), Camera{});
    add_outdoors(scene, 10.0f);
    scene.add("ball", Transform{.translation = {0.0, 0.5, 0.0}}, Shape{.kind = ShapeKind::sphere},
              load_material(save(0)));
    FileWatcher watcher;
    watcher.reload(scene);
    renderer.render(scene, {.in_motion = true});
    std::printf("== reload: a frame takes %.0f ms\n", renderer.render(scene, {.in_motion = true}).stats.total_ms);

    for (int round = 1; round <= 5; ++round) {
        const Clock::time_point saved = Clock::now();
        save(round % 3);
        double longest = 0.0;
        for (bool is_seen = false; !is_seen;) {
            if (ms_since(saved) > 60'000) throw Error("the saved shader never showed");
            const Clock::time_point start = Clock::now();
            watcher.reload(scene);
            const Image image = renderer.render(scene, {.in_motion = true, .live = true}).image;
            longest = std::max(longest, ms_since(start));
            is_seen = image.at(image.size.width / 2, image.size.height / 2)[round % 3] > 180;
        }
        std::printf("from saving to the new picture %.0f ms; the longest frame %.0f ms\n", ms_since(saved), longest);
    }
}

}  // namespace lambent::bench
