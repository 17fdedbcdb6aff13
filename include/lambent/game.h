// Running a scene. This, input.h, physics.h, window.h and viewer.h are in the library lambent::runtime.
#pragma once

#include "lambent/physics.h"
#include "lambent/window.h"

namespace lambent {

enum class SoundOutput {
    device,  // the system's default, if there is one
    none,
    loopback,  // Game::listen
};

struct GameOptions {
    std::filesystem::path project;  // scripts, modules, prefabs and levels lie in it; the default is the current folder
    std::filesystem::path saves;    // the folder of what scripts save; with none, that lasts as long as the Game
    SoundOutput sound = SoundOutput::device;
    double script_seconds = 5.0;                  // that one callback may run for
    std::size_t script_bytes = 256 << 20;         // that all scripts together may hold
    std::function<void(std::string_view)> print;  // takes the lines that scripts print, in place of standard output
};

// A scene in motion, with its scripts, physics and sounds. The same steps and events give the same state.
class Game {
public:
    explicit Game(Scene scene, GameOptions options = {});
    ~Game();

    // For a program of its own. Each is called after the scripts have been. For the UI there is Widget::on_event.
    std::function<void(double seconds)> on_update;
    std::function<void(const Contact&)> on_contact;
    // An Animator's clip, or a layer's, has reached its end. One that loops does so in each round.
    std::function<void(Entity, const std::string& clip)> on_animation_end;

    // These act on scripts' seconds, timers, physics, animation and the scene's time. Sounds and the UI go on.
    bool is_paused = false;
    double time_scale = 1.0;  // from 0 to 100

    // One frame, as if in a picture of that size.
    void step(double seconds, std::span<const InputEvent> events = {}, Size size = RenderOptions().size);
    // The same, and then it draws.
    void step(double seconds, std::span<const InputEvent> events, Window& window);

    Scene& scene();
    // What the UI left.
    const Input& input() const;
    // Of the picture, in this frame.
    Size size() const;

    // Files are named from the project's folder.
    // Adds a model, or the entities of a scene file. Gives that file's one root, or else a new entity above its roots.
    Entity spawn(const std::filesystem::path& file, Entity parent = {});
    // Loads it now, and takes it in the scene's place as the next frame begins.
    void change_level(const std::filesystem::path& file);
    // Once, whatever becomes of any entity. With no place, it is heard as it was recorded.
    void play_sound(Sound sound, std::optional<DVec3> place = {});
    // The nearest collider, as physics last left them. Triggers are passed through.
    std::optional<RayHit> cast_ray(const DVec3& origin, const DVec3& direction, double distance, Entity ignored = {});
    // For its other queries.
    const Physics& physics();

    void quit(int status = 0);
    // Nothing until it has quit.
    std::optional<int> exit_status() const;
    // Each was a warning too.
    std::size_t script_errors() const;

    // Takes in the scripts, shaders and materials whose files have changed.
    void reload();
    // Mixes what is heard next from SoundOutput::loopback: left and right, 48,000 times a second.
    std::vector<Vec2> listen(std::size_t samples);

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct PlayOptions {
    std::optional<std::size_t> frames;  // it ends after that many
    std::optional<Recording> replay;    // takes the place of the user, for as long as it lasts
    bool records = false;
};

// Steps the game by the clock until it quits or the window is closed, and gives the recording if one was asked for.
Recording play(Game& game, Window& window, const PlayOptions& options = {});

// Throws, with the file's name and the line, unless the code compiles.
void check_script(std::string_view code, const std::string& name);

// What scripts can use, as a definitions file for the Lua language server.
void save_script_definitions(const std::filesystem::path& file);

}  // namespace lambent
