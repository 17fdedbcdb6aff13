// How prefabs and joints scale. Nothing is drawn.
#include <cstdio>

#include "core/clock.h"
#include "lambent/physics.h"
#include "scenes.h"
#include "support/gltf_builder.h"

namespace lambent::bench {
namespace {

double ms_of(const std::function<void()>& work) {
    const double start = now_ms();
    work();
    return now_ms() - start;
}

}  // namespace

void time_prefabs(int count) {
    const test::Folder folder;
    const auto write_prefab = [&](double roughness) {
        return folder.write("coin.scene.json", test::compose(R"({"format": 1, "entities": [
            {"name": "gold", "material": {"roughness": $}},
            {"name": "coin", "collider": {"shape": "sphere", "trigger": true}, "children": [
                {"name": "disc", "shape": {"kind": "cylinder"}, "mesh": {"materials": ["gold"]}},
                {"name": "glow", "light": {"kind": "point"}}]}]})",
                                                             roughness));
    };
    write_prefab(0.3);
    std::string copies;
    for (int i = 0; i < count; ++i) {
        copies += test::compose(R"(${"prefab": {"file": "coin.scene.json"}, "transform": {"translation": [$, 0, 0]},
                                    "parts": {"glow": {"light": {"intensity": $}}}})",
                                i == 0 ? "" : ",", i, i);
    }
    const auto level = folder.write("level.scene.json", test::compose(R"({"format": 1, "entities": [$]})", copies));
    Scene scene;
    const double load = ms_of([&] { scene = load_scene(level); });
    const double save = ms_of([&] { save_scene(scene, level); });
    const double reload = ms_of([&] {
        const Prefab edited{load_prefab(write_prefab(0.6))};
        for (const Entity link : scene.all<Prefab>()) scene.set(link, edited);
        scene.update();
    });
    std::printf("== %d copies of a prefab: load %.0f ms, save %.0f ms, follow an edit %.0f ms\n", count, load, save,
                reload);
}

void time_joints(int count) {
    constexpr int links = 10;
    constexpr int steps = 120;
    Scene scene;
    Entity last;
    for (int i = 0; i < count; ++i) {
        const int chain = i / links;
        const int row = chain / 30;
        last = scene.add("link", Transform{{12.0 * (chain % 30) + 0.5 * (i % links), 0, row}}, Body{},
                         Collider{.shape = ColliderShape::sphere, .radius = 0.2f},
                         Joint{.other = i % links == 0 ? Entity() : last, .anchor = {-0.25, 0, 0}, .axis = {0, 0, 1}});
    }
    Physics physics;
    const double start = ms_of([&] { physics.update(scene, 0.0); });
    const double run = ms_of([&] {
        for (int i = 0; i < steps; ++i) physics.update(scene, 1.0 / 60.0);
    });
    std::printf("== %d hinged bodies: start %.0f ms, a step %.2f ms\n", count, start, run / steps);
}

}  // namespace lambent::bench
