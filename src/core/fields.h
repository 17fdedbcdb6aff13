// Field tables. A struct names its fields once, with their units, ranges and help; the scene file, Scene::assign,
// animation pointers, validation, the editor and the reference all work from that.
#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <vector>

#include "core/json.h"
#include "core/text.h"
#include "lambent/math.h"

namespace lambent {

// What turns names into files and entities, and back. The layer that has those types defines it.
struct References;

// What a text or an entity refers to, so that the editor can offer the candidates.
enum class Referent { unspecified, clip, bone, input, body };

struct FieldInfo {
    std::string_view help;
    std::string_view unit;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    std::string_view choices;  // an enum's names, in order, as "a|b|c"
    std::string_view when;     // it has an effect only if another field has one of these values, as "kind=a|b"
    Referent refers_to = Referent::unspecified;
};

struct Field;
using Fields = std::span<const Field>;

struct Field {
    std::string_view name;
    FieldInfo info;
    std::string_view type;
    const std::type_info* held;
    Fields (*nested)();  // null unless the field is a struct with a table of its own
    const void* (*member)(const void* owner);
    Json (*encode)(const void* member, const void* baseline, References& references);
    void (*decode)(void* member, const Json& value, const FieldInfo& info, References& references);
    void (*check)(const void* member, const FieldInfo& info);
    bool (*equal)(const void* member, const void* other);
    void (*copy)(void* member, const void* other);
};

// Throws, with the nearest name, if there is no such field.
const Field& find_field(Fields fields, std::string_view name);
// The fields that differ from those of a baseline, as an object.
Json encode_fields(Fields fields, const void* owner, const void* baseline, References& references);
// Sets and checks the fields that an object names, in the order of the table, and leaves the others.
void decode_fields(Fields fields, void* owner, const Json& object, References& references);
void check_fields(Fields fields, const void* owner);
bool equal_fields(Fields fields, const void* owner, const void* other);
// By its FieldInfo::when.
bool has_effect(Fields fields, const Field& field, const void* owner, References& references);
// {"a": {"b": value}} for the key "a.b".
Json nest_under(std::string_view key, Json value);

// Throws unless a file's "format" is there, and no newer than that.
void check_format(const Json& root, std::size_t newest);

// A type has a table when `Fields fields_of(const T*)` is declared beside it.
template <class T>
concept HasFields = requires(const T* type) { fields_of(type); };

// How a type of field is written, read and checked.
template <class T>
struct Codec;

struct Unchecked {
    template <class T>
    static void check(const T& /*value*/, const FieldInfo& /*info*/) {}
};

void check_number(double value, const FieldInfo& info);
void check_whole_number(double value, const FieldInfo& info);
// The double that prints as briefly as the float does: 0.1, not 0.10000000149.
double widen(float value);
inline double widen(double value) {
    return value;
}
inline double widen(int value) {
    return value;
}
std::string choice_name(std::size_t index, const FieldInfo& info);
std::size_t choice_index(const Json& value, const FieldInfo& info);
// A list of that many numbers; one number stands for all of them.
DVec4 decode_vector(const Json& value, int length);
// Four numbers are a quaternion, x y z w. Three are degrees of pitch, yaw and roll.
DQuat decode_rotation(const Json& value);
// The inverse, for three.
DVec3 angles_of(const DQuat& rotation);
// Four lists of four numbers.
Json rows_of(const DMat4& matrix);

template <>
struct Codec<bool> : Unchecked {
    static constexpr std::string_view type = "true|false";
    static Json encode(bool value, References&) { return value; }
    static void decode(bool& out, const Json& value, const FieldInfo&, References&) { out = value.boolean(); }
};

template <class T>
    requires std::is_same_v<T, int> || std::is_floating_point_v<T>
struct Codec<T> {
    static constexpr std::string_view type = std::is_integral_v<T> ? "integer" : "number";
    static Json encode(T value, References&) { return widen(value); }
    static void decode(T& out, const Json& value, const FieldInfo& info, References&) {
        if constexpr (std::is_integral_v<T>) check_whole_number(value.number(), info);
        out = static_cast<T>(value.number());
    }
    static void check(T value, const FieldInfo& info) {
        if (value < static_cast<T>(std::max(info.min, -1e9)) || !(value <= static_cast<T>(std::min(info.max, 1e9)))) {
            check_number(widen(value), info);
        }
    }
};

template <>
struct Codec<std::string> : Unchecked {
    static constexpr std::string_view type = "text";
    static Json encode(const std::string& value, References&) { return value; }
    static void decode(std::string& out, const Json& value, const FieldInfo&, References&) {
        out = value.is<double>() ? value.dump() : value.string();
    }
};

template <class T>
    requires std::is_enum_v<T>
struct Codec<T> : Unchecked {
    static constexpr std::string_view type{};
    static Json encode(T value, References&) { return static_cast<double>(value); }
    static void decode(T& out, const Json& value, const FieldInfo& info, References&) {
        out = static_cast<T>(choice_index(value, info));
    }
};

template <glm::length_t length, class T>
struct Codec<glm::vec<length, T>> {
    using Vector = glm::vec<length, T>;
    static constexpr std::string_view type = std::string_view("x,y,z,w").substr(0, 2 * length - 1);
    static Json encode(const Vector& value, References&) {
        Json::Array numbers;
        for (int i = 0; i < length; ++i) numbers.emplace_back(widen(value[i]));
        return numbers;
    }
    static void decode(Vector& out, const Json& value, const FieldInfo&, References&) {
        out = Vector(decode_vector(value, length));
    }
    static void check(const Vector& value, const FieldInfo& info) {
        for (int i = 0; i < length; ++i) Codec<T>::check(value[i], info);
    }
};

template <class T>
struct Codec<glm::qua<T>> {
    using Vector = glm::vec<4, T>;
    static constexpr std::string_view type = "x,y,z,w or pitch,yaw,roll";
    static Json encode(const glm::qua<T>& value, References& references) {
        return Codec<Vector>::encode({value.x, value.y, value.z, value.w}, references);
    }
    static void decode(glm::qua<T>& out, const Json& value, const FieldInfo&, References&) {
        out = glm::qua<T>(decode_rotation(value));
    }
    static void check(const glm::qua<T>& value, const FieldInfo& info) {
        Codec<Vector>::check({value.x, value.y, value.z, value.w}, info);
    }
};

template <HasFields T>
struct Codec<T> {
    static constexpr std::string_view type = "object";
    static Fields fields() { return fields_of(static_cast<const T*>(nullptr)); }
    static Json encode(const T& value, References& references, const T& baseline = {}) {
        return encode_fields(fields(), &value, &baseline, references);
    }
    static void decode(T& out, const Json& value, const FieldInfo&, References& references) {
        decode_fields(fields(), &out, value, references);
    }
    static void check(const T& value, const FieldInfo& = {}) { check_fields(fields(), &value); }
};

template <class T>
struct Codec<std::vector<T>> {
    static constexpr std::string_view type = "list";
    static Json encode(const std::vector<T>& values, References& references) {
        Json::Array items;
        for (const T& value : values) items.push_back(Codec<T>::encode(value, references));
        return items;
    }
    static void decode(std::vector<T>& out, const Json& value, const FieldInfo& info, References& references) {
        const std::span<const Json> items = value.is<Json::Array>() ? value.items() : std::span(&value, 1);
        out.assign(items.size(), T{});
        for (std::size_t i = 0; i < items.size(); ++i) Codec<T>::decode(out[i], items[i], info, references);
    }
    static void check(const std::vector<T>& values, const FieldInfo& info) {
        for (const T& value : values) Codec<T>::check(value, info);
        if constexpr (requires { check_list(values); }) check_list(values);
    }
};

// Describes a type without its place in a struct, so that each type's functions exist once.
template <class T>
constexpr Field field_of_type(std::string_view name, const FieldInfo& info) {
    Field row{.name = name, .info = info, .type = std::is_enum_v<T> ? info.choices : Codec<T>::type};
    row.held = &typeid(T);
    row.encode = [](const void* member, [[maybe_unused]] const void* baseline, References& references) {
        if constexpr (requires(const T& value) { Codec<T>::encode(value, references, value); }) {
            return Codec<T>::encode(*static_cast<const T*>(member), references, *static_cast<const T*>(baseline));
        } else {
            return Codec<T>::encode(*static_cast<const T*>(member), references);
        }
    };
    row.decode = [](void* member, const Json& value, const FieldInfo& limits, References& references) {
        T decoded = *static_cast<T*>(member);  // a copy, so that a refused value changes nothing
        Codec<T>::decode(decoded, value, limits, references);
        Codec<T>::check(decoded, limits);
        *static_cast<T*>(member) = std::move(decoded);
    };
    row.check = [](const void* member, const FieldInfo& limits) {
        Codec<T>::check(*static_cast<const T*>(member), limits);
    };
    row.equal = [](const void* member, const void* other) {
        if constexpr (HasFields<T>) {
            return equal_fields(Codec<T>::fields(), member, other);
        } else {
            return *static_cast<const T*>(member) == *static_cast<const T*>(other);
        }
    };
    row.copy = [](void* member, const void* other) { *static_cast<T*>(member) = *static_cast<const T*>(other); };
    if constexpr (HasFields<T>) row.nested = &Codec<T>::fields;
    return row;
}

// One row of a table: field<&Light::range>("range", {.help = "...", .unit = "m", .min = 0}).
template <auto pointer>
constexpr Field field(std::string_view name, const FieldInfo& info) {
    return [&]<class Owner, class T>(T Owner::*) {
        Field row = field_of_type<T>(name, info);
        row.member = [](const void* owner) -> const void* { return &(static_cast<const Owner*>(owner)->*pointer); };
        return row;
    }(pointer);
}

// One field's value as it is written, with an enum by its name.
Json encode_field(const Field& field, const void* owner, const void* baseline, References& references);

}  // namespace lambent
