// What scripts cannot do, and what becomes of them when they fail.
#include <lua.hpp>
#include <random>

#include "runtime/scripts/sandbox.h"
#include "support/games.h"
#include "support/gltf_builder.h"

namespace lambent::test {
namespace {

class Sandbox : public Scripted {
protected:
    // Runs the code beside a script that must go on. Gives the warning.
    std::string failure_of(const std::string& code) {
        start_again();
        const std::size_t known = warnings.text().size();
        add("bad", "function on_update()\n" + code + "\nend");
        add("good", "function on_update() local t = {} for i = 1, 100 do t[i] = {i} end print(#t) end");
        EXPECT_EQ(run(2), "100\n100\n") << code;
        EXPECT_EQ(game().script_errors(), 1u) << code;
        return warnings.text().substr(known);
    }
};

TEST_F(Sandbox, AnErrorGivesItsFileLineAndTracebackAndStopsThatScriptAlone) {
    rewrite("lib/deep.lua", "return function(t)\n  return t.field.missing\nend");
    EXPECT_TRUE(mentions(failure_of("require('lib.deep')({})"),
                         {"\"bad\"", "lib/deep.lua:2:", "field 'field'", "stack traceback", "bad.lua:2:"}));
    EXPECT_TRUE(mentions(failure_of("x = = 1"), {"bad.lua:2:", "near '='"}));
    EXPECT_TRUE(mentions(failure_of("error({})"), {"bad.lua:2:", "table"}));
    EXPECT_TRUE(mentions(failure_of("input.down('spcae')"), {"bad.lua:2:", "did you mean \"space\""}));
    EXPECT_TRUE(mentions(failure_of("self.destroy()"), {"bad.lua:2:", "colon"}));
    EXPECT_TRUE(mentions(failure_of("require 'absent'"), {"bad.lua:2:", "absent.lua"}));
    EXPECT_TRUE(mentions(failure_of("local function f() return 1 + f() end f()"), {"bad.lua:2:", "stack overflow"}));
}

TEST_F(Sandbox, AMendedScriptGoesOnAndABrokenEditIsNotTaken) {
    add("a", "n = n or 0 function on_update() n = n + 1 print(n) assert(n < 2) end");
    add("sender", "function on_update() scene.find('a'):send('on_update') end");
    EXPECT_EQ(run(3), "1\n2\n");
    EXPECT_EQ(game().script_errors(), 1u);
    rewrite("a.lua", "function on_update() n = n + 10 print(n) end");
    game().reload();
    EXPECT_EQ(run(), "12\n22\n");
    rewrite("a.lua", "function on_update(");
    game().reload();
    EXPECT_EQ(run(), "32\n42\n");
    EXPECT_TRUE(mentions(warnings.text(), {"assertion failed", "<eof>"}));
}

TEST_F(Sandbox, ADestroyedEntityIsAnError) {
    for (const char* use : {"e.name", "e:destroy()", "light.range", "scene.create('', {parent = e})", "item.scale",
                            "e:send('f')", "physics.cast_ray(vec(0, 0), vec(1, 0), 1, e)"}) {
        // The new entity takes the old one's slot.
        const std::string code = compose(R"(local e = scene.create("e", {light = {}}) e:add_instance()
            local light, item = e.light, e:instance(1) e:destroy() scene.create("f", {light = {}}) assert(not e:exists())
            local _ = $)",
                                         use);
        EXPECT_TRUE(mentions(failure_of(code), {"bad.lua:4:", "destroyed"})) << use;
    }
}

TEST_F(Sandbox, ScriptsReachNothingOutsideTheProject) {
    folder.write("secret.lua", "print('leaked')");
    folder.write("secret.scene.json", R"({"format": 1})");
    rewrite("compiled.lua", "\x1bLuaT");
    std::filesystem::create_symlink(folder / "secret.lua", folder / "project/link.lua");
    for (const std::string& code :
         {std::string("require '../secret'"), compose("require '$'", (folder / "secret").string()),
          std::string("require 'link'"), std::string("scene.spawn('..\\\\secret.scene.json')"),
          std::string("game.change_level('../secret.scene.json')"), std::string("self.script.file = '../secret.lua'")})
        EXPECT_TRUE(mentions(failure_of(code), {"outside the project"})) << code;
    EXPECT_TRUE(mentions(failure_of("require 'compiled'"), {"bytecode"}));

    start_again();
    add("look", "print(os, io, debug, package, load, loadfile, dofile, string.dump, ('').dump, getmetatable(self))");
    EXPECT_EQ(run(), "nil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tEntity\n");
}

TEST_F(Sandbox, AnEndlessLoopIsStopped) {
    options.script_seconds = 0.1;
    for (const char* code : {
             "while true do end",
             "while true do pcall(function() while true do end end) end",
             "local function f() while true do end end xpcall(f, f)",
             "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
             ("local function f() while true do end end "
              "coroutine.wrap(function() local x <close> = setmetatable({}, {__close = f}) f() end)()"),
             "string.rep('', math.maxinteger) table.move({}, 1, 1e15, 2)",
             "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
             "table.concat(setmetatable({}, {__index = table.concat, __len = rawlen}), '', 1, 1 << 60)",
             "string.rep('a', 200):find(string.rep('.*', 20) .. 'b')",
         })
        EXPECT_TRUE(mentions(failure_of(code), {"bad.lua:2:"})) << code;
    EXPECT_TRUE(mentions(warnings.text(), {"bad.lua:2: it ran for more than 0.1 s"}));
    EXPECT_TRUE(mentions(failure_of("setmetatable({}, {__gc = function() while true do end end})"), {"__gc"}));
}

TEST_F(Sandbox, RunawayMemoryIsStopped) {
    options.script_bytes = 4 << 20;
    for (const char* code : {"t = {} for i = 1, 1e9 do t[i] = {} end", "t = {} for i = 1, 1e9 do t[i] = vec(i, i) end",
                             "local s = 'x' while true do s = s .. s end", "string.rep('x', 1 << 30)"})
        EXPECT_TRUE(mentions(failure_of(code), {"bad.lua", "4 MB of memory"})) << code;
    EXPECT_TRUE(
        mentions(failure_of("local t = {string.rep('x', 1 << 20)} for i = 1, 25 do t = {t, t} end game.save('a', t)"),
                 {"larger than"}));
}

// The rehearsal of a search must not stop before Lua's own does, so it has to find just the same matches.
TEST(Patterns, AreRehearsedAsLuaMatchesThem) {
    const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
    luaL_openlibs(state.get());
    const std::vector<std::string> parts{"a", "b", ".",    "%a",  "%D", "[ab]", "[^a-b]", "[]1]",   "[%d-]", "*", "+",
                                         "-", "?", "(a*)", "(.)", "()", "%1",   "%bab",   "%f[%a]", "$",     "^", "%("};
    std::mt19937 random(1);
    int matched = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string subject;
        std::string pattern;
        for (auto count = random() % 9; count > 0; --count) subject += "aab1-]("[random() % 7];
        for (auto count = 1 + random() % 4; count > 0; --count) pattern += parts[random() % parts.size()];
        lua_settop(state.get(), 0);
        luaL_loadstring(state.get(), "local s, p = ... return select(2, s:gsub(p, ''))");
        lua_pushstring(state.get(), subject.c_str());
        lua_pushstring(state.get(), pattern.c_str());
        const std::size_t found = lua::rehearse({subject, pattern, 0, ~0uz}, [] {});
        if (lua_pcall(state.get(), 2, 1, 0) != LUA_OK) continue;
        ASSERT_EQ(found, lua_tointeger(state.get(), -1)) << pattern << " in " << subject;
        matched += found > 0;
    }
    EXPECT_GT(matched, 500);
}

TEST_F(Sandbox, TheTableFunctionsThatAreReplacedDoAsLuasOwn) {
    constexpr const char* code = R"(math.randomseed(1) local t, log = {}, {}
        for i = 1, 2000 do
            local a, b, c = math.random(-1, #t + 2), math.random(#t + 1), math.random(#t + 1)
            local ok, got = pcall(table.unpack(({{table.insert, t, i}, {table.insert, t, a, i}, {table.remove, t},
                {table.remove, t, a}, {table.move, t, b, math.min(b + 3, #t), c}})[math.random(5)]))
            log[i] = tostring(ok) .. (ok and math.type(got) and got or "") .. #t
        end
        result = table.concat(log) .. table.concat(t, ","))";
    const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
    luaL_openlibs(state.get());
    ASSERT_EQ(luaL_dostring(state.get(), code), LUA_OK);
    lua_getglobal(state.get(), "result");
    add("tables", compose("$ print(result)", code));
    EXPECT_EQ(run(), compose("$\n", lua_tostring(state.get(), -1)));
}

}  // namespace
}  // namespace lambent::test
