// A game in C++ alone: Space drops a ball, which takes a new colour at each bounce.
#include <lambent/game.h>

#include <cstdio>

using namespace lambent;

int main() try {
    Scene scene;
    scene.add("camera", Camera(), look_at({0, 3, 9}, {0, 1.5, 0}));
    scene.add("floor", Shape{.size = {8, 0.2, 8}}, Collider());
    Game game(std::move(scene));

    game.on_update = [&](double /*seconds*/) {
        if (game.input().pressed("escape")) game.quit();
        if (!game.input().pressed("space")) return;
        game.scene().add("ball", Transform{{std::sin(game.scene().time()), 4, 0}}, Shape{.kind = ShapeKind::sphere},
                         Material(), Body(), Collider{.restitution = 0.7f});
    };
    game.on_contact = [&](const Contact& contact) {
        for (const Entity entity : {contact.first, contact.second}) {
            if (contact.begins && game.scene().get<Body>(entity))
                game.scene().edit<Material>(entity).base_color = fract(contact.speed * Vec3(1.0f, 2.3f, 3.7f));
        }
    };
    Window window;
    play(game, window);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
