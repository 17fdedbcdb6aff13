#pragma once

#include "lambent/game.h"
#include "lambent/ui.h"
#include "runtime/scripts/saves.h"
#include "runtime/scripts/timers.h"
#include "scene/tables.h"

struct lua_State;

namespace lambent {
namespace lua {
class Call;
class Machine;
struct Handle;
}  // namespace lua

// Runs a scene's Scripts. Each has globals of its own, over those that all share. One that fails is stopped, with a
// warning, until its file changes.
class Scripts {
public:
    Scripts(Game& owner, const GameOptions& options, References& references);
    ~Scripts();

    // Starts the new ones, tells of the UI's events, runs the timers, and then updates them, oldest first.
    void update(double seconds, double real_seconds, std::span<const UiEvent> events);
    // To the script of its first entity.
    void tell(const Contact& contact);
    // To the nearest script at or above the entity that has a callback for it.
    void tell_of_end(Entity entity, const std::string& clip);
    // Runs the files that have changed again, in the globals that they had.
    void reload();
    void forget_level();
    std::size_t errors() const { return errors_; }

    // The rest is for what scripts call.
    Game& game;
    Saves saves;
    lua::Timers timers;
    Scene spare;  // has one entity, to keep a copy of a component on

    References& references();
    // The entity whose script is running.
    Entity current() const { return current_; }
    std::uint32_t level() const { return level_; }
    bool exists(const lua::Handle& handle) const;
    Entity entity_of(const lua::Handle& handle) const;
    int send(const lua::Call& call);
    void push_module(const lua::Call& call, std::string_view name);
    void print(std::string_view line) const;

private:
    struct Source {
        std::filesystem::file_time_type written;
        std::string code;
        bool is_module = false;
    };
    struct Running {
        std::filesystem::path file;
        int globals = 0;  // a reference in Lua's registry; 0 for none
        bool has_started = false;
        bool is_stopped = false;
    };

    void open();
    // Throws if it cannot be read or compiled.
    void push_chunk(lua_State* thread, const std::filesystem::path& file);
    void follow_scene();
    // Runs its file, and then on_start or on_reload.
    void load(Entity entity);
    // Pushes one of its global functions, if it is running and has it.
    bool push_callback(lua_State* thread, Entity entity, std::string_view name);
    // The same for the nearest script at or above the entity that has it. Gives that one's entity, or none.
    Entity push_nearest_callback(Entity entity, std::string_view name);
    // Calls the function that is under the arguments, and stops the script if that fails.
    void run(lua_State* thread, Entity entity, int arguments, int results = 0);
    void stop(Entity entity, const std::string& message);
    void drop_globals(Running& script);
    // Of the scripts that have lost their globals.
    void drop_timers();
    void tell(const UiEvent& event);

    const GameOptions& options_;
    References& references_;
    std::unique_ptr<lua::Machine> machine_;  // from the first script on
    std::map<std::filesystem::path, Source> sources_;
    std::map<Entity, Running> running_;
    Entity current_;
    std::uint32_t level_ = 0;
    std::size_t errors_ = 0;
    std::string last_error_;
};

}  // namespace lambent
