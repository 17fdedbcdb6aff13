#include "runtime/scripts/call.h"

#include <algorithm>
#include <ranges>

#include "runtime/scripts/scripts.h"

namespace lambent::lua {
namespace {

int enter(lua_State* thread) {
    const int results = Machine::of(thread).serve(thread, [](lua_State* own) {
        const auto& function = *static_cast<const Function*>(lua_touserdata(own, lua_upvalueindex(1)));
        if (function.name.starts_with("__")) return function.run(Call(own));
        return within(function.name, [&] { return function.run(Call(own)); });
    });
    return results >= 0 ? results : lua_error(thread);
}

// Copies Lua's values, which may hold themselves, or one table a million times over.
class Copier {
public:
    Copier(const Call& call, bool marks_types) : call_(call), marks_types_(marks_types) {}

    Json copy(int index, int depth) {
        spend(sizeof(Json));
        switch (lua_type(call_.thread, index)) {
            case LUA_TNONE:
            case LUA_TNIL: return {};
            case LUA_TBOOLEAN: return lua_toboolean(call_.thread, index) != 0;
            case LUA_TNUMBER: return finite(call_.number(index));
            case LUA_TSTRING: return copy_string(index);
            case LUA_TTABLE: return copy_table(lua_absindex(call_.thread, index), depth);
            default: break;
        }
        if (const Vector* vector = call_.as<Vector>(index)) return copy_parts("$vector", vector->parts, vector->size);
        if (const Rotation* rotation = call_.as<Rotation>(index)) {
            const DQuat& turn = rotation->quaternion;
            return copy_parts("$rotation", {turn.x, turn.y, turn.z, turn.w}, 4);
        }
        if (!call_.as<Handle>(index) || marks_types_) call_.refuse(index, "a number, a text, a vector or a table");
        return Codec<Entity>::encode(call_.entity(index), call_.scripts.references());
    }

private:
    static double finite(double number) {
        check_number(number, {});
        return number;
    }

    void spend(std::size_t bytes) {
        spent_ += bytes;
        if (spent_ > 64 << 20) fail("the value is larger than 64 MB");
    }

    std::string copy_string(int index) {
        spend(call_.string(index).size());
        return std::string(call_.string(index));
    }

    Json copy_parts(std::string_view mark, const DVec4& parts, int size) {
        spend(size * sizeof(Json));
        Json::Array numbers;
        for (int i = 0; i < size; ++i) numbers.emplace_back(finite(parts[i]));
        return marks_types_ ? nest_under(mark, std::move(numbers)) : std::move(numbers);
    }

    Json copy_table(int table, int depth) {
        constexpr int max_depth = 32;
        if (depth == max_depth || !lua_checkstack(call_.thread, 8))
            fail("tables nest more than {} deep; does one hold itself?", max_depth);
        std::map<std::string, Json> named;
        std::map<lua_Integer, Json> numbered;
        for (lua_pushnil(call_.thread); lua_next(call_.thread, table); lua_pop(call_.thread, 1)) {
            if (lua_isinteger(call_.thread, -2)) {
                numbered[call_.integer(-2)] = copy(-1, depth + 1);
            } else {
                const std::string key = within("a key", [&] { return copy_string(-2); });
                named[key] = within(key, [&] { return copy(-1, depth + 1); });
            }
        }
        if (named.size() > 4096 && !marks_types_) fail("a table has more than 4096 names");
        if (numbered.empty() && !named.empty()) return Json::Object(std::from_range, named | std::views::as_rvalue);
        const bool is_list = numbered.empty() || (named.empty() && numbered.begin()->first == 1 &&
                                                  numbered.rbegin()->first == std::ssize(numbered));
        if (!is_list) fail("a table's keys must be texts, or else run from 1 with no gap");
        return Json::Array(std::from_range, numbered | std::views::values | std::views::as_rvalue);
    }

    const Call& call_;
    bool marks_types_;
    std::size_t spent_ = 0;
};

}  // namespace

Scene& Call::scene() const {
    return scripts.game.scene();
}

void Call::refuse(int index, std::string_view wanted) const {
    const bool is_named = lua_isuserdata(thread, index) && luaL_getmetafield(thread, index, "__name") == LUA_TSTRING;
    fail("expected {}, found {}", wanted, is_named ? lua_tostring(thread, -1) : luaL_typename(thread, index));
}

double Call::number(int index) const {
    if (!is_number(index)) refuse(index, "a number");
    return lua_tonumber(thread, index);
}

lua_Integer Call::integer(int index) const {
    int is_whole = 0;
    const lua_Integer value = lua_tointegerx(thread, index, &is_whole);
    if (!is_number(index) || !is_whole) refuse(index, "a whole number");
    return value;
}

std::string_view Call::string(int index) const {
    if (!is_string(index)) refuse(index, "a text");
    std::size_t size = 0;
    const char* letters = lua_tolstring(thread, index, &size);
    return {letters, size};
}

Vector Call::vector(int index) const {
    if (const Vector* own = as<Vector>(index)) return *own;
    const lua_Unsigned size = lua_istable(thread, index) ? lua_rawlen(thread, index) : 0;
    if (size < 2 || size > 4) refuse(index, "a vector");
    Vector listed{.size = static_cast<int>(size)};
    for (int i = 0; i < listed.size; ++i) {
        lua_rawgeti(thread, index, i + 1);
        listed.parts[i] = number(-1);
        lua_pop(thread, 1);
    }
    return listed;
}

DQuat Call::rotation(int index) const {
    if (!as<Rotation>(index)) refuse(index, "a rotation");
    return as<Rotation>(index)->quaternion;
}

Entity Call::entity(int index) const {
    if (!as<Handle>(index)) refuse(index, index == 1 ? "an entity (a method is called with a colon)" : "an entity");
    return scripts.entity_of(*as<Handle>(index));
}

Json Call::json(int index, bool marks_types) const {
    return Copier(*this, marks_types).copy(index, 0);
}

void Call::push(Entity entity) const {
    if (!entity) return lua_pushnil(thread);
    lua_getfield(thread, LUA_REGISTRYINDEX, "handles");
    if (lua_rawgeti(thread, -1, static_cast<lua_Integer>(entity.id)) == LUA_TNIL) {
        lua_pop(thread, 1);
        push(Handle{entity, scripts.level()});
        lua_pushvalue(thread, -1);
        lua_rawseti(thread, -3, static_cast<lua_Integer>(entity.id));
    }
    lua_remove(thread, -2);
}

void Call::push(std::span<const Entity> entities) const {
    lua_createtable(thread, static_cast<int>(entities.size()), 0);
    for (const auto& [index, entity] : std::views::enumerate(entities)) {
        push(entity);
        lua_rawseti(thread, -2, index + 1);
    }
}

void Call::push(const Json& value) const {
    if (!lua_checkstack(thread, 8)) fail("the value nests too deep");
    if (!value) return lua_pushnil(thread);
    if (value.is<bool>()) return push(value.boolean());
    if (value.is<std::string>()) return push(value.string());
    if (value.is<double>()) {
        // So that a count of 3 is shown as "3", and not as "3.0".
        const bool is_whole = value.number() == std::trunc(value.number()) && std::abs(value.number()) <= 0x1p53;
        return is_whole ? push(static_cast<lua_Integer>(value.number())) : push(value.number());
    }
    if (value.is<Json::Array>()) {
        lua_createtable(thread, static_cast<int>(value.items().size()), 0);
        for (const auto& [index, item] : std::views::enumerate(value.items())) {
            push(item);
            lua_rawseti(thread, -2, index + 1);
        }
        return;
    }
    if (const Json& parts = value["$rotation"]) return push(decode_rotation(parts));
    if (const Json& parts = value["$vector"]) {
        const int size = std::clamp(static_cast<int>(parts.items().size()), 2, 4);
        return push(Vector{decode_vector(parts.items().empty() ? Json() : parts, size), size});
    }
    lua_newtable(thread);
    for (const auto& [key, member] : value.members()) set(key, member);
}

int Call::get(int table, std::string_view key) const {
    table = lua_absindex(thread, table);
    push(key);
    return lua_rawget(thread, table);
}

void add_functions(lua_State* thread, std::span<const Function> functions) {
    for (const Function& function : functions) {
        Call(thread).push(function.name);
        lua_pushlightuserdata(thread, const_cast<Function*>(&function));
        lua_pushcclosure(thread, enter, 1);
        lua_rawset(thread, -3);
    }
}

// A type's methods lie in its metatable, which scripts cannot reach.
void install(lua_State* thread, const Library& library) {
    const std::string name(library.name);
    if (library.is_type) {
        luaL_newmetatable(thread, name.c_str());
        Call(thread).set("__metatable", name);
    } else if (name.empty()) {
        lua_pushglobaltable(thread);
    } else {
        lua_newtable(thread);
        lua_pushvalue(thread, -1);
        lua_setglobal(thread, name.c_str());
    }
    add_functions(thread, library.functions);
    lua_pop(thread, 1);
}

int push_method(const Call& call, const char* type, std::string_view name) {
    luaL_getmetatable(call.thread, type);
    return call.get(-1, name.starts_with("__") ? "" : name);
}

}  // namespace lambent::lua
