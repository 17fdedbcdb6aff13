// The 2D scenes. Each is seen in pixels, about the origin.
#include <glm/gtc/constants.hpp>

#include "scenes.h"

namespace lambent::bench {
namespace {

const Vec3 screen(640, 360, 0);  // from its middle to a corner

// Sixteen frames of that side, each in its own colour: discs, or else squares.
Entity add_sheet(Scene& scene, std::uint32_t side, bool is_round) {
    Dice dice(1);
    Image image({4 * side, 4 * side});
    for (std::uint32_t frame = 0; frame < 16; ++frame) {
        const Vec3 color = dice.between(Vec3(120), Vec3(255));
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const float off = distance((Vec2(i % side, i / side) + 0.5f) / Vec2(side), Vec2(0.5f));
            image.at(frame % 4 * side + i % side, frame / 4 * side + i / side) = {(1.0f - 0.5f * off) * color,
                                                                                  is_round && off > 0.5f ? 0 : 255};
        }
    }
    return scene.add(
        "sheet", Material{.base_color_texture = {.image = make_asset(std::move(image)), .magnify = Filter::nearest}},
        Atlas{4, 4});
}

}  // namespace

Scene sprites(int count) {
    Scene scene;
    Dice dice(2);
    const Entity sheet = add_sheet(scene, 8, true);
    for (int i = 0; i < count; ++i)
        scene.add("", Sprite{.material = sheet, .layer = i % 3, .frame = i % 13, .frame_count = 4},
                  Transform{dice.between(-screen, screen)});
    return scene;
}

Scene tiles(int side) {
    Scene scene;
    Dice dice(3);
    Tilemap map{.material = add_sheet(scene, 16, false), .columns = side, .tiles = std::vector<int>(side * side)};
    for (int& tile : map.tiles) tile = static_cast<int>(dice.below(16));
    scene.add("map", std::move(map), Transform{{-8 * side, 8 * side, 0}});
    return scene;
}

Scene torches(int count, int occluders) {
    Scene scene = tiles(100);
    scene.settings.scene_2d.ambient = Vec3(0.03f);
    Dice dice(4);
    for (int i = 0; i < count; ++i)
        scene.add("", Light2d{.color = dice.between(Vec3(0.1f), Vec3(0.7f))}, Transform{dice.between(-screen, screen)});
    for (int i = 0; i < occluders; ++i) {
        const DQuat turn = angleAxis(double{dice.between(0.0f, glm::pi<float>())}, DVec3(0, 0, 1));
        scene.add("", Sprite{.size = Vec2(6)}, Occluder{.lit_inside = true},
                  Transform{dice.between(-screen, screen), turn});
    }
    return scene;
}

Scene with_hud(Scene scene) {
    const Entity canvas = scene.add("hud", UiCanvas{}, Widget{.padding = Vec2(20)});
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        const Entity panel = scene.add("", Widget{.anchor = corner, .padding = Vec2(12)}, Panel{.radius = 8}, Stack{});
        scene.set_parent(panel, canvas);
        for (const Entity row :
             {scene.add("", Label{"Twelve of forty parcels"}), scene.add("", ProgressBar{0.3f}),
              scene.add("", Checkbox{true}, Label{"Show the route"}), scene.add("", Button{}, Label{"Deliver"})})
            scene.set_parent(row, panel);
    }
    return scene;
}

}  // namespace lambent::bench
