#include "runtime/scripts/machine.h"

#include <cstdlib>
#include <utility>

#include "core/clock.h"

namespace lambent::lua {
namespace {

// Calls count too: a loop in Lua's own C, such as a sort, may run no instruction at all.
constexpr int watched_events = LUA_MASKCOUNT | LUA_MASKCALL;
constexpr int instructions_between_looks = 100;

int add_traceback(lua_State* thread) {
    const char* message = lua_tostring(thread, 1);
    if (!message) {
        luaL_where(thread, 2);
        message = lua_pushfstring(thread, "%serror with a %s", lua_tostring(thread, -1), luaL_typename(thread, 1));
    }
    luaL_traceback(thread, thread, message, 1);
    return 1;
}

}  // namespace

Machine::Machine(Scripts& owner, double seconds, std::size_t bytes) : scripts(owner), seconds_(seconds), limit_(bytes) {
    main = lua_newstate(allocate, this);
    if (!main) throw std::bad_alloc();
    *static_cast<Machine**>(lua_getextraspace(main)) = this;  // coroutines inherit it, and the hook
    lua_sethook(main, watch, watched_events, instructions_between_looks);
}

Machine::~Machine() {
    lua_close(main);
}

// Refusal comes with no traceback, so it is kept for what jumps far past the limit between two looks.
void* Machine::allocate(void* machine, void* block, std::size_t before, std::size_t after) {
    Machine& self = *static_cast<Machine*>(machine);
    if (!block) before = 0;
    if (after > before && self.running_.is_in_lua && self.bytes_ + (after - before) > 2 * self.limit_) return nullptr;
    void* moved = nullptr;
    if (after == 0) std::free(block);
    if (after > 0) moved = std::realloc(block, after);
    if (moved || after == 0) self.bytes_ += after - before;
    return moved;
}

void Machine::check_limits(lua_State* thread) {
    // What was full already is the fault of another.
    const auto hoards = [&] { return bytes_ > limit_ && bytes_ > running_.bytes_before + limit_ / 256; };
    if (!has_run_away() && hoards()) lua_gc(thread, LUA_GCCOLLECT);
    if (!has_run_away() && hoards()) running_.overrun = text("scripts hold more than {} MB of memory", limit_ >> 20);
    if (!has_run_away() && now_ms() > running_.deadline_ms)
        running_.overrun = text("it ran for more than {} s; is this an endless loop?", seconds_);
    if (has_run_away()) throw Error(running_.overrun);
}

void Machine::watch(lua_State* thread, lua_Debug* event) {
    Machine& self = of(thread);
    if (!self.has_run_away() && self.bytes_ <= self.limit_ && now_ms() <= self.running_.deadline_ms) return;
    try {
        return self.check_limits(thread);
    } catch (const Error&) {
        lua_sethook(thread, watch, watched_events, 1);
    }
    // The handler that takes the traceback is a call too.
    if (lua_getinfo(thread, "lf", event); lua_tocfunction(thread, -1) == add_traceback) return lua_pop(thread, 1);
    luaL_where(thread, event->currentline > 0 ? 0 : 1);
    // A script that catches the error is stopped further on, but for what it did here.
    if (self.running_.place.empty()) self.running_.place = lua_tostring(thread, -1);
    lua_pushstring(thread, self.running_.place.c_str());
    lua_pushstring(thread, self.running_.overrun.c_str());
    lua_concat(thread, 2);
    lua_error(thread);
}

void Machine::excuse(const std::function<void()>& work) {
    const double start = now_ms();
    work();
    running_.deadline_ms += std::max(now_ms() - start - 0.02 * 1000.0 * seconds_, 0.0);
}

std::optional<Machine::Failure> Machine::call(lua_State* thread, int arguments, int results) {
    const int handler = lua_gettop(thread) - arguments;
    lua_pushcfunction(thread, add_traceback);
    lua_insert(thread, handler);
    Running outer = std::exchange(running_, {now_ms() + 1000.0 * seconds_, bytes_, {}, true});
    const int status = lua_pcall(thread, arguments, results, handler);
    const bool ran_away = has_run_away() || status == LUA_ERRMEM;
    if (ran_away) outer.deadline_ms += 1000.0 * seconds_;  // a caller is not to blame
    running_ = std::move(outer);
    lua_remove(thread, handler);
    if (status == LUA_OK) return std::nullopt;

    lua_sethook(thread, watch, watched_events, instructions_between_looks);
    const char* message = lua_tostring(thread, -1);
    Failure failure{status == LUA_ERRMEM ? text("scripts need more than {} MB of memory", limit_ >> 20)
                    : message            ? message
                                         : "error",
                    ran_away};
    lua_pop(thread, 1);
    return failure;
}

int Machine::serve(lua_State* thread, int (*work)(lua_State*)) {
    running_.is_in_lua = false;
    int results = -1;
    try {
        results = work(thread);
    } catch (const std::exception& error) {
        lua_settop(thread, 0);
        luaL_where(thread, 1);
        // The sandbox's own functions stand between some and their caller.
        if (*lua_tostring(thread, -1) == '\0' || std::string_view(lua_tostring(thread, -1)).starts_with("sandbox:"))
            luaL_where(thread, 2);
        lua_pushstring(thread, error.what());
        lua_concat(thread, 2);
    }
    running_.is_in_lua = true;
    return results;
}

}  // namespace lambent::lua
