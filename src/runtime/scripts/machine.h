// One Lua state, with limits on its time and its memory.
//
// Lua's errors are longjmps, which would skip destructors. So C++ calls Lua only through Machine::call, touches tables
// only raw, is never refused memory, and fails by throwing an Error, which becomes Lua's once the C++ frames are gone.
#pragma once

#include <functional>
#include <lua.hpp>
#include <optional>
#include <string>

#include "core/text.h"

namespace lambent {
class Scripts;
}

namespace lambent::lua {

class Machine {
public:
    Machine(Scripts& owner, double seconds, std::size_t bytes);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    static Machine& of(lua_State* thread) { return **static_cast<Machine**>(lua_getextraspace(thread)); }
    Scripts& scripts;
    lua_State* main = nullptr;

    struct Failure {
        std::string message;  // with its file, line and traceback
        bool ran_away = false;
    };
    // As lua_call, with the whole time to itself. One that fails leaves no results.
    std::optional<Failure> call(lua_State* thread, int arguments, int results);
    // Runs C++ for a script, and gives the number of its results. If it throws, this is -1 and the message is pushed.
    int serve(lua_State* thread, int (*work)(lua_State*));

    // Throws once the running call has had its time, or its memory.
    void check_limits(lua_State* thread);
    bool has_run_away() const { return !running_.overrun.empty(); }
    // Does slow work that is not the script's fault, such as loading a file. Little of its time counts.
    void excuse(const std::function<void()>& work);

private:
    struct Running {
        double deadline_ms = std::numeric_limits<double>::infinity();
        std::size_t bytes_before = 0;
        std::string overrun;  // once it is set, every instruction fails, so no pcall can hold on
        bool is_in_lua = false;
        std::string place;  // of the overrun
    };

    static void* allocate(void* machine, void* block, std::size_t before, std::size_t after);
    static void watch(lua_State* thread, lua_Debug* event);

    double seconds_;
    std::size_t limit_;
    std::size_t bytes_ = 0;
    Running running_;
};

}  // namespace lambent::lua
