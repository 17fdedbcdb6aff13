#include "runtime/scripts/timers.h"

#include "runtime/scripts/call.h"
#include "runtime/scripts/scripts.h"

namespace lambent::lua {
namespace {

constexpr std::size_t max_timers = 1 << 20;

constexpr std::string_view tweens = R"lua(
local during, pairs, error, type = timer.during, pairs, error, type
local curves = {
  linear = function(t) return t end,
  smooth = function(t) return t * t * (3 - 2 * t) end,
  ease_in = function(t) return t * t end,
  ease_out = function(t) return t * (2 - t) end,
}
function timer.tween(target, goals, seconds, options)
  local ease = options and options.ease or "smooth"
  local curve = type(ease) == "function" and ease or curves[ease]
  if not curve then error("tween: an ease is linear, smooth, ease_in, ease_out or a function", 2) end
  local starts = {}
  for key in pairs(goals) do
    starts[key] = target[key]
    if starts[key] == nil then error("tween: there is no " .. key .. " to start from", 2) end
  end
  local is_entity = getmetatable(target) == "Entity"
  return during(seconds, function(share)
    if is_entity and not target:exists() then return end
    local t = share < 1 and curve(share) or 1
    for key, goal in pairs(goals) do
      local start = starts[key]
      if t == 1 then target[key] = goal
      elseif getmetatable(start) == "Rotation" then target[key] = start:slerp(goal, t)
      else target[key] = start + (goal - start) * t end
    end
    if share == 1 and options and options.done then options.done() end
  end)
end
)lua";

template <Timers::Kind kind>
int start(const Call& call) {
    const double seconds = call.number(1);
    if (!(seconds >= 0.0)) fail("it cannot wait for {} seconds", seconds);
    if (!lua_isfunction(call.thread, 2)) call.refuse(2, "a function");
    lua_settop(call.thread, 2);
    const int function = luaL_ref(call.thread, LUA_REGISTRYINDEX);
    return call.give(lua_Integer{call.scripts.timers.add({call.scripts.current(), kind, seconds, function})});
}

constexpr Function functions[] = {
    {"after", "seconds: number, callback: fun()", "integer", "Calls it once, and gives the timer's number",
     start<Timers::Kind::once>},
    {"every", "seconds: number, callback: fun()", "integer", "Again and again, at most once in a frame",
     start<Timers::Kind::repeating>},
    {"during", "seconds: number, callback: fun(share: number)", "integer",
     "In each frame, with the share of the time that is over, and last with 1", start<Timers::Kind::continuous>},
    {"cancel", "number: integer", "", "Of a timer or a tween, which may have ended",
     [](const Call& call) {
         call.scripts.timers.cancel(call.thread, call.integer(1));
         return 0;
     }},
};

constexpr Library timer_tables[] = {{"timer", false, functions}};

}  // namespace

std::int64_t Timers::add(const Timer& timer) {
    if (timers_.size() == max_timers) fail("there are {} timers already", max_timers);
    timers_[++last_] = timer;
    return last_;
}

void Timers::cancel(lua_State* thread, std::int64_t number) {
    if (const auto timer = timers_.extract(number)) luaL_unref(thread, LUA_REGISTRYINDEX, timer.mapped().function);
}

void Timers::cancel_unless(lua_State* thread, const std::function<bool(Entity)>& stays) {
    for (auto entry = timers_.begin(); entry != timers_.end();) {
        const auto [number, timer] = *entry++;
        if (!stays(timer.owner)) cancel(thread, number);
    }
}

void Timers::advance(lua_State* thread, double seconds, const std::function<bool(Entity)>& runs, const Run& run) {
    constexpr double rounding = 1e-9;  // of a sum of frames
    const std::int64_t last = seconds > 0.0 ? last_ : 0;
    for (auto entry = timers_.begin(); entry != timers_.end() && entry->first <= last;) {
        const std::int64_t number = entry->first;
        if (runs(entry->second.owner)) entry->second.waited += seconds;
        const Timer timer = entry->second;
        const bool is_due = timer.waited + rounding >= timer.wait;
        if (runs(timer.owner) && (is_due || timer.kind == Kind::continuous)) {
            lua_rawgeti(thread, LUA_REGISTRYINDEX, timer.function);
            if (timer.kind == Kind::repeating) entry->second.waited = std::min(timer.waited - timer.wait, timer.wait);
            if (timer.kind != Kind::repeating && is_due) cancel(thread, number);
            run(timer.owner,
                timer.kind == Kind::continuous ? Call(thread).give(is_due ? 1.0 : timer.waited / timer.wait) : 0);
        }
        entry = timers_.upper_bound(number);
    }
}

std::span<const Library> timer_libraries() {
    return timer_tables;
}

void open_tweens(Machine& machine) {
    luaL_loadbufferx(machine.main, tweens.data(), tweens.size(), "=tween", "t");
    if (const auto failure = machine.call(machine.main, 0, 0)) throw Error(failure->message);
}

}  // namespace lambent::lua
