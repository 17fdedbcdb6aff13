#include "runtime/scripts/sandbox.h"

#include <ranges>
#include "runtime/scripts/call.h"
#include "runtime/scripts/scripts.h"

namespace lambent::lua {
namespace {

// Mostly it replaces what the machine's hook could not interrupt. Lua runs no hook in a finaliser, in the handler of
// an error that a hook raised, in closing a coroutine that died of one, or in a loop of its own C.
constexpr std::string_view prelude = R"lua(
local host = ...
local error, getmetatable, rawget, select, tostring, type = error, getmetatable, rawget, select, tostring, type
local concat, create, resume = table.concat, coroutine.create, coroutine.resume

dofile, load, loadfile, collectgarbage, warn, string.dump, coroutine.close = nil

local set = setmetatable
function setmetatable(t, meta)
  if type(t) ~= "table" then error("setmetatable: expected a table, found " .. type(t), 2) end
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("scripts have no __gc", 2) end
  return set(t, meta)
end

local try = xpcall
function xpcall(f, handler, ...)
  return try(f, function(e) if host.has_run_away() then return e end return handler(e) end, ...)
end

local function unwrap(ok, ...) if ok then return ... end error((...), 0) end
function coroutine.wrap(f)
  local thread = create(f)
  return function(...) return unwrap(resume(thread, ...)) end
end

local function length(t, name)
  if type(t) ~= "table" then error(name .. ": expected a table, found " .. type(t), 3) end
  return #t
end
function table.insert(t, ...)
  local last, count, at, value = length(t, "insert") + 1, select("#", ...), ...
  if count == 1 then at, value = last, at end
  if count < 1 or count > 2 then error("insert: wrong number of arguments", 2) end
  if at < 1 or at > last then error("insert: position out of bounds", 2) end
  for i = last, at + 1, -1 do t[i] = t[i - 1] end
  t[at] = value
end
function table.remove(t, at)
  local last = length(t, "remove")
  at = at or last
  if at ~= last and (at < 1 or at > last + 1) then error("remove: position out of bounds", 2) end
  local value = t[at]
  for i = at, last - 1 do t[i] = t[i + 1] end
  t[at < last and last or at] = nil
  return value
end
function table.move(from, first, last, at, to)
  to = to or from
  local shift, step = at - first, 1
  if to == from and shift > 0 then first, last, step = last, first, -1 end
  for i = first, last, step do to[i + shift] = from[i] end
  return to
end

-- Lua's own order differs from run to run.
function pairs(t)
  local meta = getmetatable(t)
  if type(meta) == "table" and meta.__pairs then return meta.__pairs(t) end
  local keys, i = host.pairs(t), 0
  return function()
    repeat i = i + 1 until keys[i] == nil or rawget(t, keys[i]) ~= nil
    return keys[i], rawget(t, keys[i])
  end, t, nil
end

function print(...)
  local words = {...}
  for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
  host.print(concat(words, "\t"))
end

local loaded = {}
function require(name)
  if loaded[name or ""] == nil then
    local module = host.require(name)(name)
    loaded[name] = module == nil or module
  end
  return loaded[name]
end
return function() loaded = {} end
)lua";

// Numbers, then texts, then switches, then entities by their ids; all else has only its address to go by.
int sort_keys(const Call& call) {
    if (!lua_istable(call.thread, 1)) call.refuse(1, "a table");
    struct Key {
        int kind;
        double number;
        std::string_view letters;
        std::uint64_t id;
        lua_Integer place;
        auto operator<=>(const Key&) const = default;
    };
    lua_State* thread = call.thread;
    std::vector<Key> keys;
    lua_settop(thread, 1);
    lua_newtable(thread);
    for (lua_pushnil(thread); lua_next(thread, 1); lua_rawseti(thread, 2, std::ssize(keys))) {
        lua_copy(thread, -2, -1);
        Key& key = keys.emplace_back(4, 0.0, "", std::bit_cast<std::uintptr_t>(lua_topointer(thread, -1)));
        if (call.is_number(-1)) key = {0, call.number(-1), "", static_cast<std::uint64_t>(lua_tointeger(thread, -1))};
        if (call.is_string(-1)) key = {1, 0.0, call.string(-1)};
        if (lua_isboolean(thread, -1)) key = {2, static_cast<double>(lua_toboolean(thread, -1))};
        if (const Handle* handle = call.as<Handle>(-1)) key = {3, 1.0 * handle->level, "", handle->entity.id};
        key.place = std::ssize(keys);
    }
    std::ranges::sort(keys, std::less());
    lua_createtable(thread, static_cast<int>(keys.size()), 0);
    for (const auto& [index, key] : std::views::enumerate(keys)) {
        lua_rawgeti(thread, 2, key.place);
        lua_rawseti(thread, 3, index + 1);
    }
    return 1;
}

constexpr Function host_functions[] = {
    {"has_run_away", "", "", "", [](const Call& call) { return call.give(Machine::of(call.thread).has_run_away()); }},
    {"pairs", "", "", "", sort_keys},
    {"print", "", "", "",
     [](const Call& call) {
         call.scripts.print(call.string(1));
         return 0;
     }},
    {"require", "", "", "",
     [](const Call& call) {
         call.scripts.push_module(call, call.string(1));
         return 1;
     }},
};

enum class Guarded { find, match, gmatch, gsub, rep };

// Lua takes a number for a text, and the other way round. What it takes for neither, it refuses itself.
int rehearse_call(lua_State* thread) {
    const auto kind = static_cast<Guarded>(lua_tointeger(thread, lua_upvalueindex(2)));
    const auto letters = [&](int index) {
        std::size_t size = 0;
        const char* first = lua_tolstring(thread, index, &size);
        return std::string_view(first ? first : "", size);
    };
    // Repeating nothing takes no memory, but as long as repeating anything.
    if (kind == Guarded::rep) {
        if (!letters(1).empty() || !letters(3).empty() || lua_tointeger(thread, 2) <= 1) return 0;
        lua_pushinteger(thread, 1);
        lua_replace(thread, 2);
        return 0;
    }
    Search search{letters(1), letters(2)};
    const auto size = static_cast<lua_Integer>(search.subject.size());
    const lua_Integer start = kind == Guarded::gsub ? 0 : lua_tointeger(thread, 3);
    search.start = start > 0 ? start - 1 : start < 0 && start > -size ? size + start : 0;
    if (kind == Guarded::gmatch || kind == Guarded::gsub) search.matches = ~0uz;
    if (kind == Guarded::gsub && !lua_isnoneornil(thread, 4)) search.matches = std::max(lua_tointeger(thread, 4), 0ll);
    search.can_anchor = kind != Guarded::gmatch;
    search.is_plain = kind == Guarded::find &&
                      (lua_toboolean(thread, 4) || search.pattern.find_first_of("^$*+?.([%-") == search.pattern.npos);
    rehearse(search, [&] { Machine::of(thread).check_limits(thread); });
    return 0;
}

// It runs Lua's function in its own frame, so that errors name the script's line. Those functions have no upvalues.
int guarded_call(lua_State* thread) {
    if (Machine::of(thread).serve(thread, rehearse_call) < 0) return lua_error(thread);
    return lua_tocfunction(thread, lua_upvalueindex(1))(thread);
}

}  // namespace

void open_sandbox(Machine& machine) {
    lua_State* thread = machine.main;
    constexpr luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
                                      {LUA_MATHLIBNAME, luaopen_math}, {LUA_TABLIBNAME, luaopen_table},
                                      {LUA_UTF8LIBNAME, luaopen_utf8}, {LUA_STRLIBNAME, luaopen_string}};
    for (const auto& [name, open] : libraries) luaL_requiref(thread, name, open, 1);
    for (lua_Integer kind = 0; const char* name : {"find", "match", "gmatch", "gsub", "rep"}) {
        lua_getfield(thread, -1, name);
        lua_pushinteger(thread, kind++);
        lua_pushcclosure(thread, guarded_call, 2);
        lua_setfield(thread, -2, name);
    }
    lua_settop(thread, 0);

    luaL_loadbufferx(thread, prelude.data(), prelude.size(), "=sandbox", "t");
    lua_newtable(thread);
    add_functions(thread, host_functions);
    if (const auto failure = machine.call(thread, 1, 1)) throw Error(failure->message);
    lua_setfield(thread, LUA_REGISTRYINDEX, "forget_modules");
}

}  // namespace lambent::lua
