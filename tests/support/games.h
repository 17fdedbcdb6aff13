// What the tests of running games have in common.
#pragma once

#include "lambent/game.h"
#include "support/checks.h"
#include "support/folder.h"

namespace lambent::test {

inline constexpr double frame = 1.0 / 60.0;
inline const GameOptions silent{.sound = SoundOutput::none};

inline void run_for(Game& game, int frames) {
    for (int i = 0; i < frames; ++i) game.step(frame);
}

inline DVec3 place_of(Game& game, Entity entity) {
    return game.scene().world_from_local(entity)[3];
}

// A project in a folder of its own, and a game of it whose prints and warnings are kept.
class Scripted : public testing::Test {
protected:
    // Adds an entity of that name, which runs NAME.lua. Call it before game().
    Entity add(const std::string& name, std::string_view code) {
        return scene.add(name, Script{rewrite(name + ".lua", code)});
    }

    // Each write is dated a second after the last, however coarse the file system's clock is.
    std::filesystem::path rewrite(const std::string& name, std::string_view contents) {
        const std::filesystem::path file = folder.write("project/" + name, contents);
        last_write_time(file, written_ += std::chrono::seconds(1));
        return file;
    }

    Game& game() {
        if (!game_) game_.emplace(std::move(scene), options);
        return *game_;
    }

    // What was printed since the last call.
    std::string run(int frames = 1) {
        run_for(game(), frames);
        return std::exchange(printed, {});
    }

    void start_again() {
        game_.reset();
        scene = Scene();
    }

    Folder folder;
    Scene scene;
    Warnings warnings;
    std::string printed;
    GameOptions options{.project = folder / "project",
                        .sound = SoundOutput::none,
                        .print = [this](std::string_view line) { (printed += line) += '\n'; }};

private:
    std::optional<Game> game_;
    std::filesystem::file_time_type written_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace lambent::test
