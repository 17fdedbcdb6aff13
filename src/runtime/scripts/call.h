// A call from a script: its arguments and its results, and the tables of what it can call.
#pragma once

#include <span>

#include "core/json.h"
#include "lambent/scene.h"
#include "runtime/scripts/machine.h"

namespace lambent::lua {

// Of 2, 3 or 4 numbers. As a rotation is, it is a value that never changes.
struct Vector {
    static constexpr const char* type = "Vector";
    DVec4 parts{0.0};
    int size = 3;
};

struct Rotation {
    static constexpr const char* type = "Rotation";
    DQuat quaternion{1.0, 0.0, 0.0, 0.0};
};

struct Handle {
    static constexpr const char* type = "Entity";
    Entity entity;
    std::uint32_t level = 0;  // entities of two levels may have one id
};

// Indices are those of Lua's stack. What reads one throws, and says what was found, if it is not of that type.
class Call {
public:
    explicit Call(lua_State* own) : thread(own), scripts(Machine::of(own).scripts) {}

    lua_State* const thread;
    Scripts& scripts;
    Scene& scene() const;

    int count() const { return lua_gettop(thread); }
    bool has(int index) const { return !lua_isnoneornil(thread, index); }
    bool is_number(int index) const { return lua_type(thread, index) == LUA_TNUMBER; }
    bool is_string(int index) const { return lua_type(thread, index) == LUA_TSTRING; }
    [[noreturn]] void refuse(int index, std::string_view wanted) const;

    double number(int index) const;
    double number_or(int index, double fallback) const { return has(index) ? number(index) : fallback; }
    lua_Integer integer(int index) const;
    std::string_view string(int index) const;
    // A list of numbers serves as one too.
    Vector vector(int index) const;
    DVec3 point(int index) const { return vector(index).parts; }
    DQuat rotation(int index) const;
    // It must still exist.
    Entity entity(int index) const;
    Entity entity_or_none(int index) const { return has(index) ? entity(index) : Entity{}; }
    // As a scene file would have it. For a saved game, vectors and rotations are marked as what they are.
    Json json(int index, bool marks_types = false) const;

    // Null unless it is a T.
    template <class T>
    const T* as(int index) const {
        return static_cast<const T*>(luaL_testudata(thread, index, T::type));
    }

    void push(bool value) const { lua_pushboolean(thread, value); }
    void push(double value) const { lua_pushnumber(thread, value); }
    void push(lua_Integer value) const { lua_pushinteger(thread, value); }
    void push(std::string_view value) const { lua_pushlstring(thread, value.data(), value.size()); }
    void push(const std::string& value) const { push(std::string_view(value)); }
    void push(const Vec2& value) const { push(Vector{{value, 0.0, 0.0}, 2}); }
    void push(const DVec3& value) const { push(Vector{{value, 0.0}, 3}); }
    void push(const DQuat& value) const { push(Rotation{value}); }
    // The same value each time, so that it serves as a key. None is nil.
    void push(Entity entity) const;
    void push(std::span<const Entity> entities) const;
    void push(const Json& value) const;
    template <class T>
        requires requires { T::type; }
    void push(const T& value) const {
        new (lua_newuserdatauv(thread, sizeof(T), 0)) T(value);
        luaL_setmetatable(thread, T::type);
    }

    // Pushes the results, and gives their number.
    template <class... Values>
    int give(const Values&... values) const {
        (push(values), ...);
        return sizeof...(values);
    }
    // In the table on top.
    template <class Value>
    void set(std::string_view key, const Value& value) const {
        give(key, value);
        lua_rawset(thread, -3);
    }
    // Pushes what the table has under the key, and gives its type.
    int get(int table, std::string_view key) const;
};

// One row of a table. The definitions for the language server are made from these too.
struct Function {
    std::string_view name;        // a metamethod's starts with __
    std::string_view parameters;  // as "name: string, parent?: Entity"
    std::string_view results;
    std::string_view help;
    int (*run)(const Call& call);
};

// A global table, or with no name the globals themselves; or the methods of a type of value.
struct Library {
    std::string_view name;
    bool is_type = false;
    std::span<const Function> functions;
    std::string_view annotations;  // that its functions do not show
};

// To the table on top.
void add_functions(lua_State* thread, std::span<const Function> functions);
void install(lua_State* thread, const Library& library);
// Pushes a type's method, or else nil.
int push_method(const Call& call, const char* type, std::string_view name);

// Each is in the file of its name.
std::span<const Library> vector_libraries();
std::span<const Library> entity_libraries();
std::span<const Library> game_libraries();
std::span<const Library> timer_libraries();
const Library& property_library();

}  // namespace lambent::lua
