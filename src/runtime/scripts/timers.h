#pragma once

#include <functional>
#include <map>

#include "lambent/entity.h"

struct lua_State;

namespace lambent::lua {

class Machine;

// Functions that scripts want called later, by the game's time. Each belongs to the script that started it.
class Timers {
public:
    enum class Kind {
        once,
        repeating,
        continuous,  // in each frame until it is due, with the share of the wait that is over
    };
    struct Timer {
        Entity owner;
        Kind kind = Kind::once;
        double wait = 0.0;
        int function = 0;  // a reference in Lua's registry
        double waited = 0.0;
    };
    // Calls the function that is under so many arguments, for its owner.
    using Run = std::function<void(Entity owner, int arguments)>;

    // Gives its number.
    std::int64_t add(const Timer& timer);
    void cancel(lua_State* thread, std::int64_t number);
    void cancel_unless(lua_State* thread, const std::function<bool(Entity owner)>& stays);
    // In the order in which they were started. Those of an owner that does not run wait for it.
    void advance(lua_State* thread, double seconds, const std::function<bool(Entity)>& runs, const Run& run);

private:
    std::map<std::int64_t, Timer> timers_;
    std::int64_t last_ = 0;
};

// Adds `tween` to the table `timer`. It is in Lua, where reading and setting a property may fail.
void open_tweens(Machine& machine);

}  // namespace lambent::lua
