// Vectors and rotations.
#include "core/fields.h"
#include "core/math.h"
#include "runtime/scripts/call.h"

namespace lambent::lua {
namespace {

// Of a vector with a vector, or with a number on either side. A shorter vector has zeros for what it lacks.
template <class Operation>
int combine(const Call& call) {
    const auto operand = [&](int index) {
        return call.is_number(index) ? Vector{DVec4(call.number(index)), 0} : call.vector(index);
    };
    const Vector left = operand(1);
    const Vector right = operand(2);
    Vector result{.size = std::max(left.size, right.size)};
    for (int i = 0; i < result.size; ++i) result.parts[i] = Operation()(left.parts[i], right.parts[i]);
    return call.give(result);
}

int give_like(const Call& call, int index, const DVec4& parts) {
    return call.give(Vector{parts, call.vector(index).size});
}

DVec4 parts(const Call& call, int index) {
    return call.vector(index).parts;
}

DVec4 parts(const DQuat& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

int index_parts(const Call& call, const char* type, const DVec4& own, int size) {
    const std::string_view key = call.string(2);
    const std::size_t place = key.size() == 1 ? std::string_view("xyzw", size).find(key[0]) : key.npos;
    if (place != key.npos) return call.give(own[static_cast<int>(place)]);
    if (push_method(call, type, key) == LUA_TNIL) fail("this {} has no \"{}\"", lowercase(type), key);
    return 1;
}

int refuse_change(const Call& /*call*/) {
    fail("vectors and rotations do not change; assign a new one, as in v = v:with{{y = 1}}");
}

int show(const Call& call, std::string_view name, const DVec4& own, int size) {
    std::vector<std::string> numbers(size);
    for (int i = 0; i < size; ++i) numbers[i] = text("{:.7g}", own[i]);
    return call.give(text("{}({})", name, join(numbers)));
}

int with(const Call& call) {
    Vector changed = call.vector(1);
    if (!lua_istable(call.thread, 2)) call.refuse(2, "a table such as {y = 1}");
    for (int i = 0; i < 4; ++i) {
        if (call.get(2, std::string_view("xyzw").substr(i, 1)) == LUA_TNIL) continue;
        changed.parts[i] = call.number(-1);
        changed.size = std::max(changed.size, i + 1);
    }
    return call.give(changed);
}

constexpr Function vector_methods[] = {
    {"__index", "", "", "",
     [](const Call& call) { return index_parts(call, Vector::type, parts(call, 1), call.vector(1).size); }},
    {"__newindex", "", "", "", refuse_change},
    {"__add", "Vector|number", "Vector", "", combine<std::plus<>>},
    {"__sub", "Vector|number", "Vector", "", combine<std::minus<>>},
    {"__mul", "Vector|number", "Vector", "", combine<std::multiplies<>>},
    {"__div", "Vector|number", "Vector", "", combine<std::divides<>>},
    {"__unm", "", "Vector", "", [](const Call& call) { return give_like(call, 1, DVec4(0.0) - parts(call, 1)); }},
    {"__eq", "", "", "",
     [](const Call& call) {
         return call.give(call.as<Vector>(1) && call.as<Vector>(2) && parts(call, 1) == parts(call, 2));
     }},
    {"__tostring", "", "", "", [](const Call& call) { return show(call, "vec", parts(call, 1), call.vector(1).size); }},
    {"length", "", "number", "", [](const Call& call) { return call.give(length(parts(call, 1))); }},
    {"distance", "other: Vector", "number", "",
     [](const Call& call) { return call.give(distance(parts(call, 1), parts(call, 2))); }},
    {"normalized", "", "Vector", "Of length 1, unless it is zero",
     [](const Call& call) { return give_like(call, 1, normalize_or(parts(call, 1), DVec4(0.0))); }},
    {"dot", "other: Vector", "number", "",
     [](const Call& call) { return call.give(dot(parts(call, 1), parts(call, 2))); }},
    {"cross", "other: Vector", "Vector", "",
     [](const Call& call) { return call.give(cross(call.point(1), call.point(2))); }},
    {"lerp", "other: Vector, share: number", "Vector", "That share of the way to the other",
     [](const Call& call) {
         return call.give(Vector{mix(parts(call, 1), parts(call, 2), call.number(3)),
                                 std::max(call.vector(1).size, call.vector(2).size)});
     }},
    {"with", "parts: {x: number?, y: number?, z: number?, w: number?}", "Vector", "A copy with those parts", with},
};

constexpr Function rotation_methods[] = {
    {"__index", "", "", "",
     [](const Call& call) { return index_parts(call, Rotation::type, parts(call.rotation(1)), 4); }},
    {"__newindex", "", "", "", refuse_change},
    {"__mul", "Rotation", "Rotation", "",
     [](const Call& call) {
         return call.as<Rotation>(2) ? call.give(normalize(call.rotation(1) * call.rotation(2)))
                                     : call.give(call.rotation(1) * call.point(2));
     }},
    {"__eq", "", "", "",
     [](const Call& call) {
         return call.give(call.as<Rotation>(1) && call.as<Rotation>(2) && call.rotation(1) == call.rotation(2));
     }},
    {"__tostring", "", "", "", [](const Call& call) { return show(call, "quat", parts(call.rotation(1)), 4); }},
    {"angles", "", "number pitch, number yaw, number roll", "In degrees, as euler takes them",
     [](const Call& call) {
         const DVec3 angles = angles_of(call.rotation(1));
         return call.give(angles.x, angles.y, angles.z);
     }},
    {"inverse", "", "Rotation", "", [](const Call& call) { return call.give(inverse(call.rotation(1))); }},
    {"slerp", "other: Rotation, share: number", "Rotation", "That share of the shorter way to the other",
     [](const Call& call) { return call.give(normalize(slerp(call.rotation(1), call.rotation(2), call.number(3)))); }},
};

constexpr Function makers[] = {
    {"vec", "x: number, y: number, z?: number, w?: number", "Vector", "",
     [](const Call& call) {
         return call.give(Vector{{call.number(1), call.number(2), call.number_or(3, 0.0), call.number_or(4, 0.0)},
                                 call.has(4) ? 4 : 2 + call.has(3)});
     }},
    {"quat", "x: number, y: number, z: number, w: number", "Rotation", "From a quaternion's parts",
     [](const Call& call) {
         return call.give(normalize(DQuat(call.number(4), call.number(1), call.number(2), call.number(3))));
     }},
    {"euler", "pitch: number, yaw: number, roll: number", "Rotation", "From degrees, as in a scene file",
     [](const Call& call) {
         return call.give(decode_rotation(Json::Array{call.number(1), call.number(2), call.number(3)}));
     }},
    {"axis_angle", "axis: Vector, degrees: number", "Rotation", "Counter-clockwise, seen from the axis's tip",
     [](const Call& call) {
         return call.give(angleAxis(glm::radians(call.number(2)), normalize_or(call.point(1), DVec3(0, 1, 0))));
     }},
    {"looking", "direction: Vector", "Rotation", "Turns -Z to the direction, with +Y up",
     [](const Call& call) {
         return call.give(look_at(DVec3(0.0), normalize_or(call.point(1), DVec3(0, 0, -1))).rotation);
     }},
};

constexpr Library vector_tables[] = {
    {Vector::type, true, vector_methods, "field x number\nfield y number\nfield z number\nfield w number"},
    {Rotation::type, true, rotation_methods,
     "field x number\nfield y number\nfield z number\nfield w number\noperator mul(Vector): Vector"},
    {"", false, makers},
};

}  // namespace

std::span<const Library> vector_libraries() {
    return vector_tables;
}

}  // namespace lambent::lua
