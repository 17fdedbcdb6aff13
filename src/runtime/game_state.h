#pragma once

#include "lambent/file_watcher.h"
#include "lambent/physics.h"
#include "runtime/controls.h"
#include "runtime/scripts/scripts.h"
#include "runtime/sound/sounds.h"
#include "scene/tables.h"

namespace lambent {

struct Game::State {
    State(Game& owner, Scene first, GameOptions own);

    // frame.cpp
    void run_frame(double real_seconds, std::span<const InputEvent> events, Window* window);
    void begin_level();
    void tell(const Contact& contact);
    void draw(Window& window);

    Game& game;
    GameOptions options;
    Scene scene;
    References references{scene, options.project, options.project};
    Controls controls;
    Physics physics;
    Sounds sounds{options.sound};
    Scripts scripts{game, options, references};
    FileWatcher watcher;

    Size size = RenderOptions().size;
    std::optional<Scene> next_level;
    bool has_begun = false;  // this level
    bool has_drawn = false;
    std::string draw_fault;  // that has been warned of
    std::optional<int> exit_status;
};

}  // namespace lambent
